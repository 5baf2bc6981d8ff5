/** Reads the SQL that users write: cuts a script into statements, finds their parameters and binds values to them. */
@NullMarked
package io.millrace.database.statement;

import org.jspecify.annotations.NullMarked;
