/** Times the packages of {@code examples/orders} beside DuckDB, and a loop beside Python. */
@NullMarked
package io.millrace.bench;

import org.jspecify.annotations.NullMarked;
