/** The components that read, write and consult databases, and their editors. */
@NullMarked
package io.millrace.database.flow;

import org.jspecify.annotations.NullMarked;
