/** Parts that several editors share. */
@NullMarked
package io.millrace.transforms.editing;

import org.jspecify.annotations.NullMarked;
