/** Rules that rows must meet. */
@NullMarked
package io.millrace.transforms.check;

import org.jspecify.annotations.NullMarked;
