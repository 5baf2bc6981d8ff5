/** Sources, transformations and destinations: the steps of a data flow. */
@NullMarked
package io.millrace.api.flow;

import org.jspecify.annotations.NullMarked;
