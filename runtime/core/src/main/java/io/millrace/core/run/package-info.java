/** The control-flow engine. */
@NullMarked
package io.millrace.core.run;

import org.jspecify.annotations.NullMarked;
