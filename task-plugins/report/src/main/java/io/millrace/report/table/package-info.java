/** A plain table with a title, groups and totals, written as PDF, XLSX or HTML with no template and no system font. */
@NullMarked
package io.millrace.report.table;

import org.jspecify.annotations.NullMarked;
