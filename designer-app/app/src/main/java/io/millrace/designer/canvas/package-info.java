/**
 * The drawing surface, and the only package that uses JGraphX. It knows nothing of packages or tasks: a {@link
 * io.millrace.designer.canvas.Canvas} shows a diagram and reports gestures, and its owner answers with a new diagram.
 *
 * <p>Positions are in model units, which are pixels at 100% zoom, unless a name or comment says otherwise.
 */
@NullMarked
package io.millrace.designer.canvas;

import org.jspecify.annotations.NullMarked;
