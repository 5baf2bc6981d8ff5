/** Shows the rows at a component while its package is being edited, without changing anything. */
@NullMarked
package io.millrace.core.preview;

import org.jspecify.annotations.NullMarked;
