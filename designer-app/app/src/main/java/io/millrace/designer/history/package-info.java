/** The list of past runs, their plot, and the view that reopens one. */
@NullMarked
package io.millrace.designer.history;

import org.jspecify.annotations.NullMarked;
