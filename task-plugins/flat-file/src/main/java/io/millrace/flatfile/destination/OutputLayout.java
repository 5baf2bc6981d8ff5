package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.PlanContext;
import io.millrace.flatfile.scan.CsvDialect;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.FlatFileFormat;
import io.millrace.flatfile.settings.FlatFileSettings;
import io.millrace.flatfile.settings.WidthUnit;
import io.millrace.toolkit.value.DecimalMark;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The resolved layout that a Flat File Destination writes, taken from its own settings or from a shared Flat File
 * connection.
 *
 * @param columns with the types of the input
 * @param separator as it is written
 * @param byteOrderMark whether to write one that the encoding does not write by itself
 */
record OutputLayout(
        FlatFileFormat format,
        boolean header,
        List<FileColumn> columns,
        String separator,
        String lineEnd,
        Charset charset,
        boolean byteOrderMark,
        boolean decimalComma,
        boolean forExcel,
        WidthUnit widthUnit) {
    /** Resolves the layout, and reports each problem under the setting that would fix it. */
    static OutputLayout of(FlatFileDestination.Settings settings, PlanContext context) {
        Optional<FlatFileConnection.Settings> shared = settings.sharesLayout()
                ? context.connectionSettings(settings.layout().name(), FlatFileConnection.Settings.class)
                : Optional.empty();
        FlatFileConnection.Settings layout = shared.orElseGet(settings::ownLayout);
        Charset charset = settings.forExcel() ? UTF_8 : FlatFileSettings.charset(layout.encoding());
        String lineEnd = settings.forExcel() ? "\r\n" : settings.lineEnd().text();
        OutputLayout output = new OutputLayout(
                layout.format(),
                layout.header(),
                settings.fields().isEmpty() ? columns(layout, context) : fields(settings, context),
                CsvDialect.of(layout.separator().isEmpty() ? "," : layout.separator(), "\"", false)
                        .separator(),
                layout.lineEnds() ? lineEnd : "",
                charset,
                (settings.forExcel() || settings.byteOrderMark()) && !writesOwnBom(charset),
                layout.decimalMark() == DecimalMark.COMMA,
                settings.forExcel(),
                layout.widthUnit());
        if (!layout.quote().equals("\"")) {
            context.problems()
                    .error(
                            "layout",
                            "A destination needs the double quote as the layout's \"quote\". Change it, or do not use this layout here.");
        }
        output.check(settings, context.problems());
        return output;
    }

    private static List<FileColumn> columns(FlatFileConnection.Settings layout, PlanContext context) {
        Schema input = context.input();
        List<FileColumn> wanted = layout.columns().isEmpty()
                ? input.names().stream().map(FileColumn::text).toList()
                : layout.columns();
        List<FileColumn> columns = new ArrayList<>();
        for (FileColumn column : wanted) {
            if (input.contains(column.name())) {
                DataType type = input.field(input.indexOf(column.name())).type();
                if (!column.format().isEmpty() && !type.equals(column.type())) {
                    context.problems()
                            .error(
                                    "layout",
                                    "The layout formats " + Wording.quote(column.name()) + " as a " + column.type()
                                            + ", but the input has it as " + type + ". Convert it first.");
                }
                columns.add(new FileColumn(column.name(), type, column.format(), column.width()));
            } else {
                context.problems()
                        .error(
                                "layout",
                                "The input has no column " + Wording.quote(column.name()) + ", which the layout needs."
                                        + Wording.suggest(column.name(), input.names()));
            }
        }
        return columns;
    }

    private static List<FileColumn> fields(FlatFileDestination.Settings settings, PlanContext context) {
        Schema input = context.input();
        List<FileColumn> columns = new ArrayList<>();
        for (WrittenField field : settings.fields()) {
            String name = field.column().name();
            FileColumn column = field.asColumn(
                    input.contains(name) ? input.field(input.indexOf(name)).type() : DataType.TEXT);
            if (!column.format().isEmpty()) {
                FlatFileSettings.reportFailure(
                        context.problems(), "fields/" + columns.size() + "/format", () -> ValueFormats.of(column));
            }
            columns.add(column);
        }
        return columns;
    }

    /** Returns whether the encoder writes a byte-order mark by itself, as UTF-16 does. */
    private static boolean writesOwnBom(Charset charset) {
        return charset.canEncode() && 2 * "a".getBytes(charset).length != "aa".getBytes(charset).length;
    }

    private void check(FlatFileDestination.Settings settings, Problems problems) {
        String encoding = settings.sharesLayout() ? "layout" : "encoding";
        if (!charset.canEncode() || !charset.newEncoder().canEncode(separator + settings.quote() + "\"\r\n")) {
            problems.error(encoding, charset + " cannot write this separator, quotes and line ends. Use UTF-8.");
            return;
        }
        if (!charset.newEncoder().canEncode(settings.title())) {
            problems.error("title", unmappable(settings.title()));
        }
        if (byteOrderMark && !charset.name().startsWith("UTF-")) {
            problems.error("byteOrderMark", charset + " has no byte-order mark. Turn it off, or use UTF-8.");
        }
        if (settings.append() && writesOwnBom(charset)) {
            problems.error(
                    encoding,
                    charset + " would put a byte-order mark in the middle of the file. To append, name the byte order,"
                            + " as in UTF-16LE, and turn on \"byteOrderMark\".");
        }
        if (forExcel && format != FlatFileFormat.DELIMITED) {
            problems.error(
                    "forExcel", "Excel opens only delimited files by itself. Turn this off, or change the format.");
        }
        if (lineEnd.isEmpty() && format != FlatFileFormat.FIXED_WIDTH) {
            problems.error("lineEnd", "Only fixed-width rows can go without a line end. Choose one.");
        }
        for (int i = 0; header && i < columns.size(); i++) {
            String name = columns.get(i).name();
            if (!charset.newEncoder().canEncode(name)) {
                problems.error(encoding, "The column name " + unmappable(name));
            }
            if (format.needsWidth(i, columns.size())
                    && name.codePoints()
                                    .map(next -> widthUnit.of(next, charset))
                                    .sum()
                            > columns.get(i).width()) {
                problems.error(
                        "header",
                        "The name " + Wording.quote(name)
                                + " is wider than its column. Widen the column, or turn off \"header\".");
            }
        }
    }

    String unmappable(String text) {
        return Wording.quote(text) + " cannot be written in " + charset + ". Set \"encoding\" to UTF-8.";
    }

    List<String> names() {
        return columns.stream().map(FileColumn::name).toList();
    }

    LineFormatter newFormatter(FlatFileDestination.Settings settings) {
        if (format != FlatFileFormat.DELIMITED) {
            return new FixedWidthFormatter(this, settings);
        }
        return settings.quoting() == Quoting.WHERE_NEEDED
                ? new MinimalQuoteFormatter(this)
                : new UniformQuoteFormatter(this, settings);
    }
}
