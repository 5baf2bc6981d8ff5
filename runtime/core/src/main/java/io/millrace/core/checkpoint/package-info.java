/** Notes what a run has finished, so that a later one can go on from there. */
@NullMarked
package io.millrace.core.checkpoint;

import org.jspecify.annotations.NullMarked;
