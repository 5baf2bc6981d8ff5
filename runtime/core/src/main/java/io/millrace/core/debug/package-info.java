/** Breakpoints, and pausing a run at them. */
@NullMarked
package io.millrace.core.debug;

import org.jspecify.annotations.NullMarked;
