/** The Sort transformation. */
@NullMarked
package io.millrace.transforms.sort;

import org.jspecify.annotations.NullMarked;
