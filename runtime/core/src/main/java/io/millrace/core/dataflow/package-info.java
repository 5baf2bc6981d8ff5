/** The data-flow engine: plans the components, then takes chunks through them on all cores. */
@NullMarked
package io.millrace.core.dataflow;

import org.jspecify.annotations.NullMarked;
