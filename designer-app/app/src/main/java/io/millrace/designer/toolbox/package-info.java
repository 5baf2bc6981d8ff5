/** The list of tasks and components, and the ways to add to it and from it. */
@NullMarked
package io.millrace.designer.toolbox;

import org.jspecify.annotations.NullMarked;
