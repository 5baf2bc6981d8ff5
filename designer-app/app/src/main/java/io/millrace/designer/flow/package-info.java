/** Shows a control flow or data flow on the canvas, and turns gestures into edits. */
@NullMarked
package io.millrace.designer.flow;

import org.jspecify.annotations.NullMarked;
