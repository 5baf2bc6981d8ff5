/** The kinds of database connection. Each opens a {@link java.sql.Connection}. */
@NullMarked
package io.millrace.database.connection;

import org.jspecify.annotations.NullMarked;
