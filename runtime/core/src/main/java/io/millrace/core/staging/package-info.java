/** Replaces files in one step, or not at all. */
@NullMarked
package io.millrace.core.staging;

import org.jspecify.annotations.NullMarked;
