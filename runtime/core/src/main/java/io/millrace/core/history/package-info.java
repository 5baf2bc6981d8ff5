/** Past runs: each writes a journal of its own, and journals are folded into one SQLite database. */
@NullMarked
package io.millrace.core.history;

import org.jspecify.annotations.NullMarked;
