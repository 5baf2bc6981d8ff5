/** Parquet files and the SQL transformation, on an embedded DuckDB. */
@NullMarked
package io.millrace.duckdb;

import org.jspecify.annotations.NullMarked;
