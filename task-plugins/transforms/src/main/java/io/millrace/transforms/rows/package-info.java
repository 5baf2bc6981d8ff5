/** Rows and keys as bytes, and sorting them within the memory budget: the base of transformations that hold rows. */
@NullMarked
package io.millrace.transforms.rows;

import org.jspecify.annotations.NullMarked;
