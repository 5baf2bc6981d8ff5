/** Types, schemas and the column batches in which rows move. */
@NullMarked
package io.millrace.api.data;

import org.jspecify.annotations.NullMarked;
