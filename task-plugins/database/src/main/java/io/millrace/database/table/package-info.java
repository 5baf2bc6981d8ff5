/** Tables and queries as Millrace sees them: their names, columns and types, and how values cross exactly. */
@NullMarked
package io.millrace.database.table;

import org.jspecify.annotations.NullMarked;
