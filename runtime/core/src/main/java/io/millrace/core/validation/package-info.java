/** Checks a whole package without running it. */
@NullMarked
package io.millrace.core.validation;

import org.jspecify.annotations.NullMarked;
