/** The parameters and variables that expressions and plugins read. */
@NullMarked
package io.millrace.core.variable;

import org.jspecify.annotations.NullMarked;
