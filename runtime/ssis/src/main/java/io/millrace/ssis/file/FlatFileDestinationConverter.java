package io.millrace.ssis.file;

import io.millrace.api.data.DataType;
import io.millrace.ssis.draft.DraftStep;
import io.millrace.ssis.draft.ExpressionText;
import io.millrace.ssis.draft.WindowsLocales;
import io.millrace.ssis.flow.FlowColumn;
import io.millrace.ssis.flow.SsisColumnType;
import io.millrace.ssis.flow.SsisComponent;
import io.millrace.ssis.flow.SsisInput;
import io.millrace.ssis.transform.AutomationDates;
import io.millrace.ssis.xml.SsisElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Converts SSIS's Flat File Destination, with formats that write each type as SSIS does. */
final class FlatFileDestinationConverter {
    private static final String TIMESTAMP = "yyyy-MM-dd HH:mm:ss";

    /** One of the destination's {@code fields}. */
    private record Written(String column, String heading, String format, int width, boolean unquoted) {
        boolean isPlain() {
            return !column.isEmpty() && heading.isEmpty() && format.isEmpty() && !unquoted;
        }

        Map<String, Object> toSettings() {
            return Map.of("column", column, "heading", heading, "format", format, "width", width, "unquoted", unquoted);
        }
    }

    private FlatFileDestinationConverter() {}

    static void convert(SsisComponent component) {
        DraftStep draft = component.draft().type("flat-file-destination");
        FlatFileManager file = new FlatFileManager(component);
        file.manager().setPath(draft, component.scope(), "path");
        file.layout().forEach(draft::set);
        file.expression("ColumnNamesInFirstDataRow").ifPresent(header -> draft.setExpression("header", header));
        draft.set("byteOrderMark", file.isUnicode());
        draft.set(
                "lineEnd",
                file.hasLineEnds() ? file.lineEnd().replace("\r", "cr").replace("\n", "lf") : "none");
        boolean appends = !component.node().flag("Overwrite", true);
        component
                .expression("Overwrite")
                .ifPresentOrElse(
                        overwrite -> draft.setExpression("append", "!(" + overwrite + ")"),
                        () -> draft.set("append", appends));
        String title = component.node().get("Header");
        component
                .expression("Header")
                .ifPresentOrElse(
                        computed -> draft.setExpression("title", computed), () -> draft.setLines("title", title));
        if (!title.isEmpty()
                && !title.matches("(?s).*[\r\n]")
                && !draft.expressions().containsKey("title")) {
            draft.todo(
                    "Header text without a line end",
                    "SSIS wrote the first row on the last line of its header text, and now it starts a new line."
                            + " Check that this suits the file's readers.");
        }
        if (appends && (file.hasHeader() || !title.isEmpty())) {
            draft.remark("When it appends, the header goes only into a new or empty file.");
        }
        if (!file.isDelimited()) {
            draft.set("alignLeft", true)
                    .remark("A number or date that is wider than its column fails the flow, and is not cut.");
        } else if (file.qualifier().isEmpty()) {
            draft.set("quoting", "never");
        } else {
            draft.set("quoting", component.node().flag("EscapeQualifier", false) ? "always" : "always-undoubled")
                    .set("quote", file.qualifier());
        }
        if (!file.isDelimited() && file.columns().size() == 1) {
            draft.set("allowEmptyRows", true);
        }
        setFields(component, file);
        file.reportOtherExpressions();
    }

    private static void setFields(SsisComponent component, FlatFileManager file) {
        DraftStep draft = component.draft();
        SsisInput input = component.input();
        Map<Integer, FlowColumn> mapped = new HashMap<>();
        input.used()
                .forEach(used -> mapped.put(
                        file.fieldOf(used, input.node()), input.columns().get(used)));
        boolean hasHeader = file.hasHeader() || draft.expressions().containsKey("header");
        boolean quotes = !file.qualifier().isEmpty();
        List<Written> fields = new ArrayList<>();
        for (SsisElement field : file.columns()) {
            int width = file.width(fields.size());
            FlowColumn source = mapped.get(fields.size());
            FlowColumn column = source == null ? null : asWritten(source, width, component, file);
            String name = column == null ? "" : column.name();
            String heading = !hasHeader
                    ? name
                    : width > 0 && field.label().length() > width
                            ? field.label().substring(0, width)
                            : field.label();
            fields.add(new Written(
                    name,
                    heading.equals(name) ? "" : heading,
                    column == null ? "" : formatOf(column.type()),
                    width,
                    quotes && !FlatFileManager.isQualified(field)));
        }
        if (file.endsWithSeparator()) {
            fields.add(new Written("", "", "", 0, quotes));
        }
        if (file.isDelimited()
                && fields.stream().allMatch(Written::isPlain)
                && fields.stream().distinct().count() == fields.size()) {
            draft.set("columns", fields.stream().map(Written::column).toList());
        } else {
            draft.set("fields", fields.stream().map(Written::toSettings).toList());
        }
        if (fields.stream().anyMatch(field -> field.format().matches("[0#]\\..*"))) {
            if (file.findLocale().isEmpty()) {
                WindowsLocales.reportUnknown(draft);
            } else if (RegionalFormats.decimalMark(file.findLocale().get()).equals("comma")) {
                draft.set("decimalMark", "comma");
            }
        }
    }

    /** Returns the column, or one computed from it: a {@code DT_DATE} in its locale's form, or text cut to its width. */
    private static FlowColumn asWritten(FlowColumn column, int width, SsisComponent component, FlatFileManager file) {
        String value = ExpressionText.column(column.name());
        SsisColumnType type = column.type();
        Optional<String> text = Optional.empty();
        if (type.name().equals("date")) {
            text = AutomationDates.asText(value, file.findLocale(), component.draft());
        } else if (width > 0
                && type.toMillrace().equals(DataType.TEXT)
                && (type.length() == 0 || type.length() > width)) {
            text = Optional.of(value);
        }
        return text.map(whole -> width > 0 ? "LEFT(" + whole + ", " + width + ")" : whole)
                .map(written -> component.addTextBefore("values as text", column, written))
                .orElse(column);
    }

    /** Returns the format in which SSIS writes a type, or "" if that is Millrace's default. */
    private static String formatOf(SsisColumnType type) {
        String fraction = type.scale() == 0 ? "" : "." + "S".repeat(type.scale());
        return switch (type.name()) {
            case "bool" -> "True/False";
            case "guid" -> "{X}";
            case "r4", "r8", "cy", "decimal" -> "0.*";
            case "numeric" -> type.scale() == 0 ? "" : "#." + "0".repeat(type.scale());
            case "dbTimeStamp" -> TIMESTAMP + "[.SSSSSSSSS]";
            case "dbTimeStamp2" -> fraction.isEmpty() ? "" : TIMESTAMP + fraction;
            case "dbTimeStampOffset" -> fraction.isEmpty() ? "" : TIMESTAMP + fraction + " xxx";
            case "dbTime2" -> fraction.isEmpty() ? "" : "HH:mm:ss" + fraction;
            default -> "";
        };
    }
}
