package io.millrace.toolkit.table;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.toolkit.value.TableCell;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads an open {@link FileTable}: it detects the header, and then returns the data rows without blank rows and totals.
 */
final class TableCursor implements AutoCloseable {
    private static final int SAMPLE_CELLS = 200_000;
    private static final int SAMPLE_CHARACTERS = 8_000_000;
    private static final int BYTES_PER_CELL = 150;

    private final FileTable table;
    private final TableRows rows;
    private final Consumer<String> notes;
    private final Deque<TableRow> ahead = new ArrayDeque<>();
    private final TableColumns columns;
    private final @Nullable Totals totals;
    private HeaderRow header = new HeaderRow(0, 0, HeaderRow.Doubt.NONE, 0);
    private List<String> headings = List.of();
    private String doubt = "";
    private boolean ended;
    private boolean reportedTotals;

    /** The expected names identify the header. Messages about skipped rows go to {@code notes}. */
    TableCursor(
            FileTable table, boolean hasHeader, List<String> expected, boolean skipsTotals, Consumer<String> notes) {
        this.table = table;
        this.notes = notes;
        try {
            this.rows = table.open();
        } catch (IOException e) {
            throw MillraceException.cannot("read", table.file(), e);
        }
        try {
            this.columns = readHead(hasHeader, expected);
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
        this.totals = skipsTotals ? new Totals(columns.names().size()) : null;
    }

    private TableColumns readHead(boolean hasHeader, List<String> expected) {
        int cells = 0;
        long characters = 0;
        while (ahead.size() < Proposal.SAMPLE_ROWS
                && cells < SAMPLE_CELLS
                && characters < SAMPLE_CHARACTERS
                && readAhead()) {
            for (TableCell cell : ahead.getLast().cells()) {
                cells++;
                characters += cell.text().length();
            }
            LargeAllocations.beforeBuffers((long) BYTES_PER_CELL * cells + 2 * characters);
        }
        List<TableRow> head = ahead.stream().filter(row -> !row.isBlank()).toList();
        if (!hasHeader || head.isEmpty()) {
            return TableColumns.unnamed(head, table.firstColumn(), hasHeader ? List.of() : expected);
        }
        header = HeaderRow.find(head, expected, table.startsAtTop());
        doubt = header.explain(row -> table.place(head.get(row).number()), table.rangeSetting());
        TableRow names = head.get(header.index());
        headings = textsOf(names);
        ahead.removeIf(row -> row.number() <= names.number());
        if (header.index() > 0) {
            notes.accept(HeaderRow.titleNote(table.place(names.number())));
        }
        return TableColumns.named(head.subList(header.index(), head.size()));
    }

    TableColumns columns() {
        return columns;
    }

    /** Returns a message on why the header might be the wrong row, or "". */
    String doubt() {
        return doubt;
    }

    /** Any thread may call this. A header of one name is not checked, because that name could be a value. */
    boolean repeatsHeader(TableRow row) {
        return headings.size() > 1
                && !row.cells().isEmpty()
                && headings.contains(row.cells().get(row.cells().size() - 1).text())
                && headings.equals(textsOf(row));
    }

    private static List<String> textsOf(TableRow row) {
        return row.filled().stream().map(TableCell::text).toList();
    }

    /** Call before {@link #next}. Only the table's end shows whether such a row is a total. */
    boolean mayStartWithTotal() {
        return totals != null && !ahead.isEmpty() && Totals.isLabelled(ahead.getFirst());
    }

    boolean hasTitle() {
        return header.index() > 0;
    }

    boolean looksHeaderless() {
        return header.doubt() == HeaderRow.Doubt.LOOKS_LIKE_DATA && header.index() == 0;
    }

    private boolean readAhead() {
        try {
            while (!ended) {
                TableRow row = rows.next();
                ended = row == null;
                if (row != null && (row.isData() || !row.isBlank())) {
                    ahead.add(row);
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw MillraceException.cannot("read", table.file(), e);
        }
    }

    @Nullable
    TableRow next() {
        while (!ahead.isEmpty() || readAhead()) {
            TableRow row = ahead.removeFirst();
            Totals.RowKind rowKind = totals == null ? Totals.RowKind.DATA : totals.next(row);
            if (rowKind == Totals.RowKind.DATA) {
                return row;
            }
            if (rowKind == Totals.RowKind.DOUBTFUL) {
                throw doubtful(row.number());
            }
            if (!reportedTotals) {
                reportedTotals = true;
                notes.accept(
                        table.place(row.number()) + " sums the rows above it, so it is left out, as is any other total."
                                + " Turn off \"skipTotals\" to read them.");
            }
        }
        OptionalLong top = totals == null ? OptionalLong.empty() : totals.totalOnTop();
        if (top.isPresent()) {
            throw doubtful(top.getAsLong());
        }
        return null;
    }

    private MillraceException doubtful(long row) {
        return new MillraceException(Totals.doubt(table.place(row)) + " If it is a total, "
                + (table.rangeSetting().isEmpty()
                        ? "remove it"
                        : "set \"" + table.rangeSetting() + "\" to leave it out")
                + ". If it is data, turn off \"skipTotals\".");
    }

    OptionalDouble progress() {
        return rows.progress();
    }

    @Override
    public void close() {
        rows.close();
    }
}
