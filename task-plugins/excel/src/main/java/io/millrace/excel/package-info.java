/** Reads and writes Excel workbooks a row at a time, with no Office. */
@NullMarked
package io.millrace.excel;

import org.jspecify.annotations.NullMarked;
