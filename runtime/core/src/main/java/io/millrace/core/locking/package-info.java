/** Finds the steps of a run that wait for each other. */
@NullMarked
package io.millrace.core.locking;

import org.jspecify.annotations.NullMarked;
