/** Transformations that take some rows by their position. */
@NullMarked
package io.millrace.transforms.subset;

import org.jspecify.annotations.NullMarked;
