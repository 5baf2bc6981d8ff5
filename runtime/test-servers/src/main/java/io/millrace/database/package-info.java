/** Throw-away databases for tests. */
@NullMarked
package io.millrace.database;

import org.jspecify.annotations.NullMarked;
