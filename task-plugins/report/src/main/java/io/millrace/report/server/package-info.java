/** SQL Server Reporting Services: the connection, URL access, and the checks that an answer is a whole report. */
@NullMarked
package io.millrace.report.server;

import org.jspecify.annotations.NullMarked;
