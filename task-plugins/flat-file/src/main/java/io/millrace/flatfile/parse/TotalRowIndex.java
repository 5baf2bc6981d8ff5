package io.millrace.flatfile.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Span;
import io.millrace.flatfile.scan.SwarSearch;
import io.millrace.flatfile.settings.TotalRows;
import io.millrace.toolkit.table.Totals;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records which lines of a flat file are total rows. A total depends on all rows above it, so a separate sequential
 * scan finds them, and only when a reader needs to know. Thread-safe.
 */
public final class TotalRowIndex {
    private static final long ALL_LOWER_CASE = SwarSearch.repeat(0x20);
    private static final long ALL_T = SwarSearch.repeat('t');
    private static final long ALL_S = SwarSearch.repeat('s');
    private static final long ALL_M = SwarSearch.repeat('m');
    private static final int TOTA = word("tota");
    private static final int GESA = word("gesa");
    private static final int SUM = word("sum ") & 0xFFFFFF;

    /** A label stands in one of the first columns. */
    private static final int LABEL_FIELDS = 4;

    private final FlatFileInput file;
    private final FileLayout layout;
    private final Consumer<String> information;
    private final int width;
    private final int dateField;
    private volatile @Nullable Map<Long, Totals.RowKind> rowKinds;

    public TotalRowIndex(FlatFileInput file, FileLayout layout, Consumer<String> information) {
        this.file = file;
        this.layout = layout;
        this.information = information;
        this.width = layout.columns().size();
        int field = -1;
        for (int i = width - 1; i >= 0; i--) {
            field = layout.columns().get(i).isDateOrTime() ? layout.fields().get(i) : field;
        }
        this.dateField = field;
    }

    private static int word(String fourLetters) {
        return ByteBuffer.wrap(fourLetters.getBytes(UTF_8))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    /**
     * A test that is fast enough for every row: the row has no date, and an early field contains the start of a word
     * such as "total".
     */
    public boolean mayBeLabelled(byte[] data, long[] spans, int offset) {
        if (dateField >= 0
                && !Span.isNull(spans[offset + dateField])
                && isDigit(data[Span.start(spans[offset + dateField])])) {
            return false;
        }
        for (int field = offset; field < offset + Math.min(width, LABEL_FIELDS); field++) {
            int start = Span.start(spans[field]);
            int end = Span.end(spans[field]);
            if (end - start <= Totals.MAX_LABEL_LENGTH && hasLabelStart(data, start, end)) {
                return true;
            }
        }
        return false;
    }

    /** Looks for the third letter of each word eight bytes at a time, and only then compares the word. */
    private static boolean hasLabelStart(byte[] data, int start, int end) {
        for (int word = start; word < end - 2; word += Long.BYTES) {
            long third = SwarSearch.wordAt(data, word + 2) | ALL_LOWER_CASE;
            long marks =
                    SwarSearch.match(third, ALL_T) | SwarSearch.match(third, ALL_S) | SwarSearch.match(third, ALL_M);
            for (; marks != 0; marks &= marks - 1) {
                int at = word + SwarSearch.first(marks);
                int letters = (int) (SwarSearch.wordAt(data, at) | ALL_LOWER_CASE);
                if (at < end - 2 && (letters == TOTA || letters == GESA || (letters & 0xFFFFFF) == SUM)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isDigit(byte next) {
        return next >= '0' && next <= '9';
    }

    /**
     * Returns whether a line is a total to skip. Throws if it is doubtful, or if the {@code totals} setting refuses
     * totals.
     */
    public boolean isSkipped(long line) {
        Map<Long, Totals.RowKind> known = rowKinds;
        Totals.RowKind rowKind = (known == null ? find() : known).getOrDefault(line, Totals.RowKind.DATA);
        if (rowKind == Totals.RowKind.DOUBTFUL) {
            throw new MillraceException(Totals.doubt(file.place(line))
                    + " If it is a total, remove it. If it is data, set \"totals\" to \"keep\".");
        }
        if (rowKind == Totals.RowKind.TOTAL && file.settings().totals() == TotalRows.REFUSE) {
            throw new MillraceException(
                    file.place(line) + " sums the rows above it, whose amounts would then count twice."
                            + " Set \"totals\" to \"skip\" to leave such rows out, or to \"keep\" to read them.");
        }
        return rowKind == Totals.RowKind.TOTAL;
    }

    private synchronized Map<Long, Totals.RowKind> find() {
        Map<Long, Totals.RowKind> found = rowKinds;
        if (found == null) {
            found = new HashMap<>();
            Totals totals = new Totals(layout.columns().size());
            try (TextRowCursor rows = new TextRowCursor(file, layout, bad -> {})) {
                while (rows.next()) {
                    Totals.RowKind rowKind = totals.next(rows.row());
                    if (rowKind != Totals.RowKind.DATA) {
                        found.put(rows.line(), rowKind);
                    }
                }
            }
            OptionalLong top = totals.totalOnTop();
            if (top.isPresent()) {
                found.put(top.getAsLong(), Totals.RowKind.DOUBTFUL);
            }
            if (found.containsValue(Totals.RowKind.TOTAL) && file.settings().totals() == TotalRows.SKIP) {
                information.accept(file.place(Collections.min(found.keySet()))
                        + " sums the rows above it, so it is left out, as is any other total.");
            }
            rowKinds = found;
        }
        return found;
    }
}
