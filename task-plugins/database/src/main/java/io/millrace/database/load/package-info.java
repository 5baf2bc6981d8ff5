/** Puts rows into tables by each database's fast path, and finds the ones that it refuses. */
@NullMarked
package io.millrace.database.load;

import org.jspecify.annotations.NullMarked;
