/** Times the packages of {@code examples/orders} beside DuckDB. */
@NullMarked
package io.millrace.bench;

import org.jspecify.annotations.NullMarked;
