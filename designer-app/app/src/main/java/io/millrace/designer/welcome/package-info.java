/** What the window offers before a package is open. */
@NullMarked
package io.millrace.designer.welcome;

import org.jspecify.annotations.NullMarked;
