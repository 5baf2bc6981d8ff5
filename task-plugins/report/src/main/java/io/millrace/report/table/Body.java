package io.millrace.report.table;

import io.millrace.api.Cancellation;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table whose rows are all known. It tells its lines as often as asked, so a format can measure before it draws. */
record Body(
        TableDesign design,
        List<TableColumn> columns,
        List<TableColumn> groups,
        Spool spool,
        int valuesInRow,
        Cancellation cancellation) {

    String title() {
        return Values.printable(design.title());
    }

    String subtitle() {
        return Values.printable(design.subtitle());
    }

    boolean isEmpty() {
        return spool.rows() == 0;
    }

    /** Returns the number of columns before the first that is totalled. */
    int labelSpan() {
        return (int) columns.stream().takeWhile(column -> !column.totalled()).count();
    }

    void tell(Lines lines) throws IOException {
        Walk walk = new Walk(lines);
        spool.replay(valuesInRow, walk::row);
        walk.closeDownTo(0);
    }

    /** The groups that are open at a row, each with its sums so far. */
    private final class Walk {
        private final Lines lines;
        private final List<Group> open = new ArrayList<>();

        Walk(Lines lines) {
            this.lines = lines;
        }

        void row(List<@Nullable Object> values) throws IOException {
            cancellation.throwIfCancelled();
            if (open.isEmpty()) {
                open.add(new Group(Cell.EMPTY, new HashMap<>()));
            }
            for (int level = 1; level <= groups.size(); level++) {
                TableColumn column = groups.get(level - 1);
                Cell key = column.cellOf(values);
                if (level == open.size() || !open.get(level).key().text().equals(key.text())) {
                    closeDownTo(level);
                    open.add(new Group(key, new HashMap<>()));
                    lines.heading(
                            level, column.heading() + ": " + open.get(level).name());
                }
            }
            List<Cell> cells = new ArrayList<>(columns.size());
            for (TableColumn column : columns) {
                Cell cell = column.cellOf(values);
                cells.add(cell);
                if (column.totalled() && cell.value() instanceof BigDecimal number) {
                    open.forEach(group -> group.sums().merge(column, number, BigDecimal::add));
                }
            }
            lines.row(cells);
        }

        void closeDownTo(int outermost) throws IOException {
            for (int level = open.size() - 1; level >= outermost; level--) {
                Group group = open.remove(level);
                if (!design.totals().isEmpty()) {
                    lines.total(
                            level,
                            label(level, group),
                            columns.stream()
                                    .map(column -> column.cell(group.sums().get(column)))
                                    .toList());
                }
            }
        }
    }

    private String label(int level, Group group) {
        if (level > 0) {
            return "Total " + group.name();
        }
        return groups.isEmpty() ? "Total" : "Grand total";
    }

    private record Group(Cell key, Map<TableColumn, BigDecimal> sums) {
        String name() {
            return key.text().isEmpty() ? "(none)" : key.text();
        }
    }
}
