package io.millrace.flatfile;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.OutputFile;
import io.millrace.api.setting.Setting;
import java.nio.charset.Charset;
import java.util.List;

/** Writes rows to a delimited text file. */
@ComponentInfo(
        id = "flat-file-destination",
        name = "Flat File Destination",
        description = "Writes rows to a delimited text file, such as CSV.",
        icon = "flat-file-destination.svg")
public final class FlatFileDestination implements Destination<FlatFileDestination.Settings> {
    /** Which file to write, and how. */
    public record Settings(
            @Setting(label = "File", required = true) OutputFile path,

            @Setting(label = "Header", description = "The first row names the columns.", defaultValue = "true")
            boolean header,

            @Setting(label = "Columns", description = "With none, all columns are written.")
            List<ColumnName> columns,

            @Setting(label = "Separator", description = "Any text; \\t is a tab.", defaultValue = ",")
            String separator,

            @Setting(label = "Line end") LineEnd lineEnd,

            @Setting(label = "Encoding", description = "Such as UTF-8, windows-1252 or UTF-16.", defaultValue = "UTF-8")
            String encoding) {}

    /** What ends each row. */
    public enum LineEnd {
        LF("\n", "LF (Linux, macOS)"),
        CRLF("\r\n", "CR LF (Windows)"),
        CR("\r", "CR only");

        private final String text;
        private final String label;

        LineEnd(String text, String label) {
            this.text = text;
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }

        String text() {
            return text;
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        if (settings.separator().isEmpty()) {
            problems.error("separator", "Give a separator, such as a comma.");
        }
        Checks.report(problems, "separator", () -> Dialect.checkSeparator(settings.separator(), "\""));
        Checks.report(problems, "encoding", () -> {
            Charset charset = Checks.charset(settings.encoding());
            if (!charset.canEncode() || !charset.newEncoder().canEncode(settings.separator() + "\"\r\n")) {
                throw new MillraceException(charset + " cannot write this separator, quotes and line ends. Use UTF-8.");
            }
        });
    }

    @Override
    public String summary(Settings settings) {
        return Checks.summary(settings.path().path(), settings.columns().size());
    }

    @Override
    public DestinationPlan<?> plan(Settings settings, PlanContext context) {
        return new WritePlan(settings, context);
    }
}
