/** Aggregate and Pivot, which make one row of each group of rows. */
@NullMarked
package io.millrace.transforms.aggregate;

import org.jspecify.annotations.NullMarked;
