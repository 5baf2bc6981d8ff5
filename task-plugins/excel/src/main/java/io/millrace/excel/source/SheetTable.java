package io.millrace.excel.source;

import static io.millrace.api.Wording.quote;

import io.millrace.excel.sheet.CellRange;
import io.millrace.excel.sheet.SheetRow;
import io.millrace.excel.workbook.Workbook;
import io.millrace.toolkit.table.FileTable;
import io.millrace.toolkit.table.HeaderRow;
import io.millrace.toolkit.table.TableRow;
import io.millrace.toolkit.table.TableRows;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adapts the selected range of a sheet to the toolkit's {@link FileTable}, through which an Excel Source reads it.
 *
 * @param sheets all sheets of the workbook
 */
record SheetTable(SheetSelection source, ExcelSource.Settings settings, List<Workbook.Sheet> sheets)
        implements FileTable {
    @Override
    public Path file() {
        return source.file();
    }

    @Override
    public TableRows open() {
        Workbook workbook = Workbook.open(file());
        try {
            TableRows rows = new Rows(workbook, workbook.rows(source.sheet()), source.range());
            return settings.keepEmptyRows() ? new RowsWithGaps(rows) : rows;
        } catch (RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    private record Rows(Workbook workbook, Workbook.RowReader rows, CellRange range) implements TableRows {
        @Override
        public @Nullable TableRow next() {
            SheetRow row = rows.next();
            while (row != null && row.number() < range.firstRow()) {
                row = rows.next();
            }
            return row == null || row.number() > range.lastRow()
                    ? null
                    : range.crop(row).asTableRow();
        }

        @Override
        public OptionalDouble progress() {
            return rows.progress();
        }

        @Override
        public void close() {
            try (workbook) {
                rows.close();
            }
        }
    }

    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public void verifyChecksums() {
        try (Workbook workbook = Workbook.open(file())) {
            workbook.verifyChecksums(source.sheet());
        }
    }

    @Override
    public String place() {
        return source.place();
    }

    @Override
    public String place(long row) {
        return place() + ", row " + row;
    }

    @Override
    public String place(long row, int column) {
        return place() + ", cell " + CellRange.letters(column) + row;
    }

    @Override
    public boolean startsAtTop() {
        return source.range().firstRow() > 0;
    }

    @Override
    public OptionalInt firstColumn() {
        return source.range().equals(CellRange.ALL)
                ? OptionalInt.empty()
                : OptionalInt.of(source.range().firstColumn());
    }

    @Override
    public String rangeSetting() {
        return "range";
    }

    @Override
    public List<String> addedValues() {
        return settings.addedColumns().stream()
                .map(column -> source.sheet().name())
                .toList();
    }

    private boolean isOneOfSeveral() {
        return settings.sheet().isEmpty() && !source.named() && sheets.size() > 1;
    }

    @Override
    public String note() {
        return isOneOfSeveral()
                ? place() + " is the first of " + sheets.size() + ". Set \"sheet\" to read another."
                : "";
    }

    @Override
    public String adviceOn(List<String> headings) {
        try (Workbook workbook = Workbook.open(file())) {
            for (Workbook.Sheet other : sheets) {
                if (!other.equals(source.sheet()) && hasHeader(workbook, other, headings)) {
                    return " The sheet " + quote(other.name())
                            + " has all the columns: set \"sheet\" to read that one.";
                }
            }
        }
        return " Correct the header or \"columns\", or set \"sheet\" and \"range\" to the table.";
    }

    private static boolean hasHeader(Workbook workbook, Workbook.Sheet sheet, List<String> headings) {
        try (Workbook.RowReader rowReader = workbook.rows(sheet)) {
            List<TableRow> head = Stream.generate(rowReader::next)
                    .takeWhile(Objects::nonNull)
                    .filter(row -> !row.isBlank())
                    .limit(HeaderRow.MAX_TITLE_ROWS + 1)
                    .map(SheetRow::asTableRow)
                    .toList();
            return !head.isEmpty() && HeaderRow.find(head, headings, false).matches() == headings.size();
        }
    }

    /** Proposes a sheet only if there are several, because next month's only sheet may have another name. */
    @Override
    public Map<String, Object> proposedSettings() {
        return isOneOfSeveral() && !settings.files().severalFiles()
                ? Map.of("sheet", source.sheet().name())
                : Map.of();
    }
}
