/** The events of a run as a tree of bounded size, which the designer draws and the history stores. */
@NullMarked
package io.millrace.core.results;

import org.jspecify.annotations.NullMarked;
