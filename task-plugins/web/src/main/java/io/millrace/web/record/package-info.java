/** Turns nested records into typed rows, whatever their format and wherever they come from. */
@NullMarked
package io.millrace.web.record;

import org.jspecify.annotations.NullMarked;
