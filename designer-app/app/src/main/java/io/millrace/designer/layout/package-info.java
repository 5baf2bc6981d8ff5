/** The places of the window: their remembered sizes, and the keys that lead to them. */
@NullMarked
package io.millrace.designer.layout;

import org.jspecify.annotations.NullMarked;
