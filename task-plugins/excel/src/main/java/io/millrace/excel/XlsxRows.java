package io.millrace.excel;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Parses the XML of one sheet, a row at a time. */
final class XlsxRows implements Workbook.Rows {
    private final Path file;
    private final long size;
    private final InputStream input;
    private final XMLStreamReader2 xml;
    private final SharedStrings strings;
    private final NumberStyles styles;
    private final boolean neverCalculated;
    private int number;

    XlsxRows(Parts parts, String part, SharedStrings strings, NumberStyles styles, boolean neverCalculated)
            throws IOException, XMLStreamException {
        this.file = parts.file();
        this.size = parts.size(part);
        this.input = parts.open(part);
        this.xml = Xml.reader(input);
        this.strings = strings;
        this.styles = styles;
        this.neverCalculated = neverCalculated;
    }

    /** Returns the number of the row that starts here, which a file may leave out if it is simply the next. */
    static int rowNumber(XMLStreamReader2 xml, int previous) throws XMLStreamException {
        String given = xml.getAttributeValue(null, "r");
        int number = given == null ? previous + 1 : Integer.parseInt(given);
        if (number <= previous || number > CellRange.MOST_ROWS) {
            throw new XMLStreamException("row " + number + " is out of place");
        }
        return number;
    }

    @Override
    public @Nullable SheetRow next() {
        try {
            // Drawings within a sheet have elements named row too, further down.
            while (Xml.seek(xml, "row")) {
                List<Cell> cells = xml.getDepth() == SheetRewriter.ROW_DEPTH ? cells() : List.of();
                if (!cells.isEmpty()) {
                    return new SheetRow(number, cells);
                }
            }
            strings.verify();
            return null;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw Unreadable.damaged(file, e);
        }
    }

    private List<Cell> cells() throws IOException, XMLStreamException {
        number = rowNumber(xml, number);
        List<Cell> cells = new ArrayList<>();
        int previous = -1;
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            if (!xml.getLocalName().equals("c")) {
                xml.skipElement();
                continue;
            }
            String reference = xml.getAttributeValue(null, "r");
            int column = reference == null ? previous + 1 : CellRange.columnOf(reference);
            if (column <= previous || column >= CellRange.MOST_COLUMNS) {
                throw new XMLStreamException("a cell of row " + number + " is out of place");
            }
            previous = column;
            Cell cell = cell(column);
            if (cell != null) {
                cells.add(cell);
            }
        }
        return cells;
    }

    private @Nullable Cell cell(int column) throws IOException, XMLStreamException {
        String type = Objects.requireNonNullElse(xml.getAttributeValue(null, "t"), "n");
        String style = xml.getAttributeValue(null, "s");
        String value = null;
        boolean computed = false;
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            switch (xml.getLocalName()) {
                case "v" -> value = Xml.unescape(xml.getElementText());
                case "is" -> value = Xml.richText(xml);
                default -> {
                    computed |= xml.getLocalName().equals("f");
                    xml.skipElement();
                }
            }
        }
        boolean isPlaceholder = computed && neverCalculated && "0".equals(value);
        if (value == null || isPlaceholder || (value.isEmpty() && !type.equals("str") && !type.equals("inlineStr"))) {
            return computed ? Cell.of(column, Cell.Kind.UNCALCULATED, "#FORMULA", true) : null;
        }
        return switch (type) {
            case "n" -> styles.cell(column, style == null ? 0 : Integer.parseInt(style), value, computed);
            case "s" -> Cell.of(column, Cell.Kind.TEXT, strings.get(Integer.parseInt(value.strip())), computed);
            case "b" ->
                Cell.of(column, Cell.Kind.BOOLEAN, String.valueOf(value.equals("1") || value.equals("true")), computed);
            case "e" -> Cell.of(column, Cell.Kind.ERROR, value, computed);
            case "d" -> isoDate(column, value, computed);
            default -> Cell.of(column, Cell.Kind.TEXT, value, computed);
        };
    }

    private static Cell isoDate(int column, String value, boolean computed) {
        String text = value.replace('T', ' ').replace("Z", "").strip();
        Cell.Kind withTime = text.contains("-") ? Cell.Kind.TIMESTAMP : Cell.Kind.TIME;
        return Cell.of(column, text.contains(":") ? withTime : Cell.Kind.DATE, text, computed);
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of(Math.min(1, (double) xml.getLocationInfo().getStartingCharOffset() / size));
    }

    @Override
    public void close() {
        try (input) {
            strings.close();
        } catch (IOException e) {
            throw MillraceException.cannot("close", file, e);
        }
    }
}
