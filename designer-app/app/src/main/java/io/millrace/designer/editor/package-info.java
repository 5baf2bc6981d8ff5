/** Edits one step's settings, in a dialog or in the properties panel. */
@NullMarked
package io.millrace.designer.editor;

import org.jspecify.annotations.NullMarked;
