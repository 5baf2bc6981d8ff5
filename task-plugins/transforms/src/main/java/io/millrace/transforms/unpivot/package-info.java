/** Turns columns into rows. */
@NullMarked
package io.millrace.transforms.unpivot;

import org.jspecify.annotations.NullMarked;
