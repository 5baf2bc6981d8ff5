package io.millrace.report.server;

import io.millrace.report.parameter.Argument;
import io.millrace.report.parameter.Declared;
import java.io.OutputStream;
import java.util.List;

/** A report server, for one task. A failure is a {@link MillraceException}. */
public interface ReportServer {
    /** Copies a rendered report to a stream. If it throws, what was copied is to be discarded. */
    void render(String report, ServerFormat format, List<Argument> arguments, OutputStream out);

    /** Returns the parameters of a report that may be set. */
    List<Declared> parametersOf(String report);
}
