package io.millrace.flatfile.destination;

import io.millrace.api.Problems;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.ConnectionName;
import io.millrace.api.setting.OutputFile;
import io.millrace.api.setting.Setting;
import io.millrace.flatfile.scan.CsvDialect;
import io.millrace.flatfile.scan.RowDelimiter;
import io.millrace.flatfile.settings.EmptyFields;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.FlatFileFormat;
import io.millrace.flatfile.settings.FlatFileSettings;
import io.millrace.flatfile.settings.TotalRows;
import io.millrace.flatfile.settings.WidthUnit;
import io.millrace.toolkit.value.DateOrder;
import io.millrace.toolkit.value.DecimalMark;
import java.util.List;

/** The Flat File Destination component, which writes rows to a delimited or fixed-width text file. */
@ComponentInfo(
        id = "flat-file-destination",
        name = "Flat File Destination",
        description = "Writes rows to a text file: delimited, such as CSV, or of fixed width.",
        keywords = {"csv", "tsv", "text file", "delimited", "export", "output"},
        icon = "flat-file-destination.svg")
public final class FlatFileDestination implements Destination<FlatFileDestination.Settings> {
    /** Which file to write, and how. */
    public record Settings(
            @Setting(label = "File", required = true) OutputFile path,

            @Setting(label = "Append", description = "Adds the rows to the end of the file, instead of replacing it.")
            boolean append,

            @Setting(
                    label = "Folder of parts",
                    description = "Writes a folder in place of the file, with a file for each partition on Spark.")
            boolean parts,

            @Setting(
                    label = "Shared layout",
                    description = "A Flat File connection, in place of the layout set here.",
                    optional = true,
                    connection = Schema.class)
            ConnectionName layout,

            @Setting(label = "Format") FlatFileFormat format,

            @Setting(label = "Header", description = "The first row names the columns.", defaultValue = "true")
            boolean header,

            @Setting(
                    label = "Columns",
                    description = "With none here or in Fields, all are written, also ones added later.",
                    onlyIf = "format=delimited")
            List<ColumnName> columns,

            @Setting(
                    label = "Widths",
                    description = "The columns to write, in order. A wider value is an error.",
                    onlyIf = "format=fixed-width|ragged-right")
            List<FixedColumn> widths,

            @Setting(
                    label = "Separator",
                    description = "Any text; \\t is a tab.",
                    defaultValue = ",",
                    onlyIf = "format=delimited")
            String separator,

            @Setting(label = "Decimal mark", description = "Auto is a point.")
            DecimalMark decimalMark,

            @Setting(
                    label = "For Excel",
                    description = "Opens correctly in Excel, and keeps text such as =1+1 and 007 as text.")
            boolean forExcel,

            @Setting(
                    label = "Line end",
                    description = "Auto is LF. An append follows the file's own.",
                    onlyIf = "forExcel=false")
            LineEnd lineEnd,

            @Setting(
                    label = "Encoding",
                    description = "Such as UTF-8, windows-1252 or UTF-16.",
                    defaultValue = "UTF-8",
                    onlyIf = "forExcel=false")
            String encoding,

            @Setting(label = "Byte-order mark", description = "Starts the file with a BOM.", onlyIf = "forExcel=false")
            boolean byteOrderMark,

            @Setting(label = "Quotes", onlyIf = "format=delimited")
            Quoting quoting,

            @Setting(label = "Quote", defaultValue = "\"", required = true, onlyIf = "quoting=always|always-undoubled")
            String quote,

            @Setting(
                    label = "Left-align numbers",
                    description = "Pads numbers on the right, like text.",
                    onlyIf = "format=fixed-width|ragged-right",
                    ssisCompatibility = true)
            boolean alignLeft,

            @Setting(label = "Title", description = "Lines that start the file, above the header.", multiline = true)
            String title,

            @Setting(
                    label = "Fields",
                    description = "In place of Columns or Widths, to give fields their own headings and formats.")
            List<WrittenField> fields,

            @Setting(
                    label = "Width unit",
                    description = "Auto is characters.",
                    onlyIf = "format=fixed-width|ragged-right")
            WidthUnit widthUnit,

            @Setting(
                    label = "Allow empty rows",
                    description = "In a ragged-right file of one column, writes a null as a blank line.")
            boolean allowEmptyRows) {
        boolean sharesLayout() {
            return !layout.name().isBlank();
        }

        FlatFileConnection.Settings ownLayout() {
            List<FileColumn> chosen = !fields.isEmpty()
                    ? fields.stream()
                            .map(field -> field.asColumn(DataType.TEXT))
                            .toList()
                    : format == FlatFileFormat.DELIMITED
                            ? columns.stream()
                                    .map(column -> FileColumn.text(column.name()))
                                    .toList()
                            : widths.stream()
                                    .map(column ->
                                            new FileColumn(column.name().name(), DataType.TEXT, "", column.width()))
                                    .toList();
            return new FlatFileConnection.Settings(
                    format,
                    true,
                    header,
                    chosen,
                    separator,
                    "\"",
                    encoding,
                    decimalMark,
                    false,
                    false,
                    false,
                    0,
                    false,
                    false,
                    false,
                    EmptyFields.NULL,
                    DateOrder.AUTO,
                    false,
                    widthUnit,
                    TotalRows.KEEP,
                    RowDelimiter.ANY);
        }
    }

    /** The line terminator. */
    public enum LineEnd {
        AUTO("\n", "Auto"),
        LF("\n", "LF (Linux, macOS)"),
        CRLF("\r\n", "CR LF (Windows)"),
        CR("\r", "CR only"),
        NONE("", "None (fixed width)");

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
        if (settings.parts() && settings.append()) {
            problems.error("parts", "A folder of parts is always replaced whole. Turn off this or \"append\".");
        }
        if (settings.separator().isEmpty()) {
            problems.error("separator", "Give a separator, such as a comma.");
        }
        FlatFileSettings.reportFailure(
                problems, "separator", () -> CsvDialect.checkSeparator(settings.separator(), "\""));
        FlatFileSettings.reportFailure(problems, "encoding", () -> FlatFileSettings.charset(settings.encoding()));
        if (!settings.sharesLayout()) {
            List<Integer> widths = settings.ownLayout().columns().stream()
                    .map(FileColumn::width)
                    .toList();
            settings.format().checkWidths(widths, settings.fields().isEmpty() ? "widths" : "fields", problems);
        }
        boolean listedElsewhere = settings.sharesLayout()
                || !settings.columns().isEmpty()
                || !settings.widths().isEmpty();
        if (listedElsewhere && !settings.fields().isEmpty()) {
            problems.error(
                    "fields",
                    "\"fields\" cannot be combined with \"columns\", \"widths\" or \"layout\". Use only one of them.");
        }
        if (settings.forExcel() && settings.quoting() != Quoting.WHERE_NEEDED && settings.quoting() != Quoting.ALWAYS) {
            problems.error(
                    "quoting",
                    "With \"forExcel\", these quotes could let a value spill into other cells. Choose where-needed or always.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return FlatFileSettings.summary(
                settings.path().path(),
                settings.sharesLayout()
                        ? settings.layout().name()
                        : FlatFileSettings.describeColumnCount(
                                settings.ownLayout().columns().size()));
    }

    @Override
    public DestinationPlan<?> plan(Settings settings, PlanContext context) {
        return new FlatFileDestinationPlan(settings, context);
    }
}
