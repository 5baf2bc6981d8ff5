/** The open package with its history, plugins and problems, which every pane follows. */
@NullMarked
package io.millrace.designer.workspace;

import org.jspecify.annotations.NullMarked;
