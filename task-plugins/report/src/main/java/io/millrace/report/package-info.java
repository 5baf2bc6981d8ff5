/** The Report task and the Report destination, with their editors. */
@NullMarked
package io.millrace.report;

import org.jspecify.annotations.NullMarked;
