/** Breakpoints, and the Watch pane. */
@NullMarked
package io.millrace.designer.debug;

import org.jspecify.annotations.NullMarked;
