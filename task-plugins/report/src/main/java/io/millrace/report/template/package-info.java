/** JasperReports templates: read as XML at design time, and compiled and filled only in a run. */
@NullMarked
package io.millrace.report.template;

import org.jspecify.annotations.NullMarked;
