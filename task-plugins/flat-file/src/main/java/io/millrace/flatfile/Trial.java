package io.millrace.flatfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The head of a file as one dialect reads it, and the row that would then be its first.
 *
 * @param first the position among the rows of the header or, without one, of the first row that is not empty
 * @param matches how many declared names that row has
 */
record Trial(Dialect dialect, List<SampleRow> rows, int first, int matches) {
    /** Takes the row with the most declared names as the header or, failing that, the first that is not a title. */
    static Trial withHeader(Dialect dialect, List<SampleRow> rows, Set<String> declaredKeys) {
        int best = 0;
        int most = 0;
        for (int i = 0; i < rows.size() && i <= Limits.TITLE_ROWS && most < declaredKeys.size(); i++) {
            Set<String> keys = new HashSet<>();
            for (String name : HeaderNames.of(rows.get(i).cells())) {
                keys.add(HeaderNames.key(name));
            }
            keys.retainAll(declaredKeys);
            if (keys.size() > most && !rows.get(i).isEmpty()) {
                most = keys.size();
                best = i;
            }
        }
        return new Trial(dialect, rows, most > 0 ? best : firstBelowTitles(rows), most);
    }

    static Trial withoutHeader(Dialect dialect, List<SampleRow> rows) {
        return new Trial(dialect, rows, firstNotEmpty(rows), 0);
    }

    private static int firstNotEmpty(List<SampleRow> rows) {
        int first = 0;
        while (first < rows.size() && rows.get(first).isEmpty()) {
            first++;
        }
        return first;
    }

    /** A title is narrower than the table, and either at most half as full or set off by an empty row. */
    private static int firstBelowTitles(List<SampleRow> rows) {
        int usual = usualWidth(rows);
        for (int i = 0; i < rows.size() && i <= Limits.TITLE_ROWS && usual > 1; i++) {
            SampleRow row = rows.get(i);
            boolean setOff = i + 1 < rows.size() && rows.get(i + 1).isEmpty();
            if (row.usedWidth() >= usual || (2 * row.filledCells() > usual && !setOff)) {
                return i > 0 && !rows.get(i - 1).isEmpty() && isSplitNumber(row) ? firstNotEmpty(rows) : i;
            }
        }
        return firstNotEmpty(rows);
    }

    /** As 1,5 is under the header of a single column. */
    private static boolean isSplitNumber(SampleRow row) {
        return row.width() == 2 && String.join(",", row.cells()).matches("-?[\\d. ]+,[\\d.]+");
    }

    private static int usualWidth(List<SampleRow> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 0;
        int most = 0;
        for (SampleRow row : rows) {
            int width = row.usedWidth();
            int count = counts.getOrDefault(width, 0) + 1;
            counts.put(width, count);
            if (width > 0 && (count > most || (count == most && width > usual))) {
                most = count;
                usual = width;
            }
        }
        return usual;
    }

    boolean hasRows() {
        return first < rows.size();
    }

    SampleRow firstRow() {
        return rows.get(first);
    }

    int width() {
        return hasRows() ? firstRow().width() : 0;
    }

    /** Counts the rows, from the first on, that are as wide as it is. */
    int agreeingRows() {
        int agreeing = 0;
        for (SampleRow row : filledRows(first)) {
            agreeing += row.width() == width() ? 1 : 0;
        }
        return agreeing;
    }

    /** Returns the rows from a position on that hold something. */
    List<SampleRow> filledRows(int from) {
        List<SampleRow> filled = new ArrayList<>();
        for (SampleRow row : rows.subList(from, rows.size())) {
            if (row.usedWidth() > 0) {
                filled.add(row);
            }
        }
        return filled;
    }
}
