/** Runs the open package, and shows what happens. */
@NullMarked
package io.millrace.designer.run;

import org.jspecify.annotations.NullMarked;
