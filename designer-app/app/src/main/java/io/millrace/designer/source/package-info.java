/** The package as the text of its file, in step with the canvas. */
@NullMarked
package io.millrace.designer.source;

import org.jspecify.annotations.NullMarked;
