/** Transformations that change the columns of each row. */
@NullMarked
package io.millrace.transforms.column;

import org.jspecify.annotations.NullMarked;
