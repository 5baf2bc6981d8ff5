package io.millrace.flatfile;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.Setting;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the rows of a delimited text file. */
@ComponentInfo(
        id = "flat-file-source",
        name = "Flat File Source",
        description = "Reads rows from a delimited text file, such as CSV.",
        icon = "flat-file-source.svg")
public final class FlatFileSource implements Source<FlatFileSource.Settings> {
    /** Which file to read, and how it is written. */
    public record Settings(
            @Setting(label = "File", required = true) InputFile path,

            @Setting(label = "Header", description = "A row names the columns.", defaultValue = "true")
            boolean header,

            @Setting(label = "Columns", description = "With none, all columns of the file are read as text.")
            List<FileColumn> columns,

            @Setting(label = "Separator", description = "Any text; \\t is a tab. If empty, the file settles it.")
            String separator,

            @Setting(label = "Quote", description = "One character, or empty for none.", defaultValue = "\"")
            String quote,

            @Setting(label = "Encoding", description = "Such as UTF-8, windows-1252 or UTF-16.", defaultValue = "UTF-8")
            String encoding,

            @Setting(label = "Decimal mark", description = "Settles numbers such as 1,234.")
            DecimalMark decimalMark,

            @Setting(label = "Trim", description = "Drops spaces around values, outside their quotes.")
            boolean trim,

            @Setting(label = "Pad short rows", description = "Reads fields missing from the end of a row as null.")
            boolean padShortRows,

            @Setting(label = "Keep empty rows", description = "Reads a row whose fields are all empty as nulls.")
            boolean keepEmptyRows) {
        Settings withColumns(List<FileColumn> others) {
            return new Settings(
                    path, header, others, separator, quote, encoding, decimalMark, trim, padShortRows, keepEmptyRows);
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        Checks.report(problems, "encoding", () -> Checks.charset(settings.encoding()));
        Checks.report(problems, "quote", () -> Dialect.of("", settings.quote(), false));
        Checks.report(problems, "separator", () -> Dialect.checkSeparator(settings.separator(), settings.quote()));
        if (settings.columns().size() > Limits.COLUMNS) {
            problems.error("columns", "A flat file can have at most " + Wording.count(Limits.COLUMNS, "column") + ".");
        }
        Set<String> names = new HashSet<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            FileColumn column = settings.columns().get(i);
            if (!names.add(column.name())) {
                problems.error(
                        "columns/" + i + "/name",
                        "Two columns are named " + Wording.quote(column.name()) + ". Rename one of them.");
            }
            if (!column.format().isEmpty()) {
                Checks.report(problems, "columns/" + i + "/format", () -> new DatePattern(column));
            }
        }
    }

    @Override
    public String summary(Settings settings) {
        return Checks.summary(settings.path().path(), settings.columns().size());
    }

    @Override
    public Settings refresh(Settings settings, FlowContext context) {
        Layout layout = LayoutFinder.find(settings);
        layout.warnings().forEach(context.events()::warning);
        return settings.withColumns(layout.columns());
    }

    @Override
    public SourcePlan plan(Settings settings, PlanContext context) {
        Schema schema = FileColumn.schema(settings.columns());
        return new SourcePlan() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public List<Split> splits(FlowContext flow) {
                return List.of(run -> new FlatFileReader(
                        settings, LayoutFinder.find(settings), run.chunkBytes(), run.events()::information));
            }
        };
    }
}
