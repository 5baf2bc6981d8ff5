/** Runs a package's tests, with stand-ins for all that would change anything outside the run. */
@NullMarked
package io.millrace.core.testing;

import org.jspecify.annotations.NullMarked;
