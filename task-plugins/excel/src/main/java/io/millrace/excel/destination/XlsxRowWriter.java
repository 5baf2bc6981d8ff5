package io.millrace.excel.destination;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.excel.sheet.DateSystem;
import io.millrace.excel.sheet.SheetRow;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;

/** Writes the pending rows of one sheet, and its column widths, as the XML of an .xlsx sheet. */
record XlsxRowWriter(PendingRows rows, List<CellWriter> writers) {
    static XlsxRowWriter of(PendingRows rows, StyleTable styles, DateSystem dates) {
        return new XlsxRowWriter(
                rows,
                rows.columns().stream()
                        .map(column -> new CellWriter(column, styles, dates))
                        .toList());
    }

    String widths(String prefix) {
        if (writers.isEmpty()) {
            return "";
        }
        return leftToRight().stream()
                .map(rows.columns()::get)
                .map(column -> "<" + prefix + "col min=\"" + (column.position() + 1) + "\" max=\""
                        + (column.position() + 1) + "\" width=\"" + column.width() + "\" customWidth=\"1\"/>")
                .collect(Collectors.joining("", "<" + prefix + "cols>", "</" + prefix + "cols>"));
    }

    private List<Integer> leftToRight() {
        return IntStream.range(0, writers.size())
                .boxed()
                .sorted(Comparator.comparing(i -> rows.columns().get(i).position()))
                .toList();
    }

    void write(XMLStreamWriter2 output, String prefix) throws XMLStreamException {
        List<Integer> leftToRight = leftToRight();
        StringBuilder cells = new StringBuilder();
        int number = rows.keptRows();
        if (!rows.headings().isEmpty()) {
            number++;
            for (int i : leftToRight) {
                writers.get(i).writeHeading(number, prefix, cells);
            }
            writeRow(number, false, cells, output, prefix);
        }
        for (int index = 0; index < rows.batchCount(); index++) {
            Batch batch = rows.batch(index);
            for (int row = 0; row < batch.size(); row++) {
                number++;
                for (int i : leftToRight) {
                    writers.get(i).write(batch.column(i), row, number, prefix, cells);
                }
                writeRow(number, isBlank(batch, row), cells, output, prefix);
            }
        }
    }

    private static boolean isBlank(Batch batch, int row) {
        for (int i = 0; i < batch.schema().size(); i++) {
            Column column = batch.column(i);
            if (!column.isNull(row)
                    && !(column.type().equals(DataType.TEXT)
                            && column.getText(row).isBlank())) {
                return false;
            }
        }
        return true;
    }

    private static void writeRow(
            int number, boolean isBlank, StringBuilder cells, XMLStreamWriter2 output, String prefix)
            throws XMLStreamException {
        output.writeRaw("<" + prefix + "row r=\"" + number + (isBlank ? "\" " + SheetRow.DATA_MARK + "=\"0\">" : "\">")
                + cells + "</" + prefix + "row>");
        cells.setLength(0);
    }
}
