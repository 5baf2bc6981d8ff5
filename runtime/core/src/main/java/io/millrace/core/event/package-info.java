/** The stream of events that a run is. */
@NullMarked
package io.millrace.core.event;

import org.jspecify.annotations.NullMarked;
