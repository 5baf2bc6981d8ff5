/** A sample transformation, written a row at a time and with no editor of its own. */
@NullMarked
package io.millrace.emailvalidator;

import org.jspecify.annotations.NullMarked;
