/** Asking for the values that a run needs. */
@NullMarked
package io.millrace.designer.prompt;

import org.jspecify.annotations.NullMarked;
