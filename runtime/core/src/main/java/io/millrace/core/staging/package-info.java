/** Replaces files in one step and appends to them, wholly or not at all. */
@NullMarked
package io.millrace.core.staging;

import org.jspecify.annotations.NullMarked;
