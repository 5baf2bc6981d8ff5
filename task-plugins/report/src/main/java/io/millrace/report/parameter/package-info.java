/** A report's parameters, as it declares them and as a task gives them. */
@NullMarked
package io.millrace.report.parameter;

import org.jspecify.annotations.NullMarked;
