/** Writes events to a table. */
@NullMarked
package io.millrace.database.log;

import org.jspecify.annotations.NullMarked;
