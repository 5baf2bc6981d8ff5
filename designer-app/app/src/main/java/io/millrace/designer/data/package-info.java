/** The Data pane: the rows at a component while it is edited, or at a data viewer in a run. */
@NullMarked
package io.millrace.designer.data;

import org.jspecify.annotations.NullMarked;
