package io.millrace.web.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Span;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import io.millrace.toolkit.value.TableCell;
import io.millrace.toolkit.value.ValueReader;
import io.millrace.web.scan.JsonSpan;
import java.util.function.ObjIntConsumer;

/**
 * Converts one column's {@link JsonSpan}s to its type. Text is not copied, values in the plain form are parsed from
 * their bytes, and a {@link ValueReader} reads or refuses the rest. Not thread-safe.
 */
final class SpanConverter {
    private static final int WITHOUT_VALUE = 1 << JsonSpan.kind(JsonSpan.ABSENT) | 1 << JsonSpan.NULL;
    private static final int EMPTY_TEXT = JsonSpan.LIST + 1;

    private final ValueReader values;
    private final ColumnBuilder builder;
    private final boolean isNumber;
    private final long[] spans;
    private final long[] ranges;
    private final int offset;
    private final int stride;

    /** Once a text is not in the plain form, the rest are unlikely to be, and an exception for each would be slow. */
    private boolean expectsPlain;

    /** The column's cells are every {@code stride}th span, from the one at {@code offset} on. */
    SpanConverter(RecordColumn column, ValueReader values, long[] spans, int offset, int stride) {
        this.spans = spans;
        this.ranges = new long[spans.length / stride];
        this.offset = offset;
        this.stride = stride;
        this.values = values;
        this.builder = new ColumnBuilder(column.type());
        this.isNumber = column.isNumber();
        this.expectsPlain = column.format().isEmpty();
    }

    /** Returns a column that is valid until the next call. A bad value is reported with its row, and left null. */
    Column convert(byte[] data, int rows, ObjIntConsumer<String> onBadValue) {
        if (builder.type().kind() == Kind.TEXT) {
            builder.clearAndBorrow(data);
            collectRanges(rows);
            ColumnArrays.setSlices(builder, 0, rows, ranges, 0, 1);
            return builder.build(rows);
        }
        builder.clear();
        int leading = readLeading(data, rows);
        for (int row = readPlain(data, leading, rows); row < rows; row = readPlain(data, row + 1, rows)) {
            try {
                values.read(cellOf(data, span(row)), builder, row);
            } catch (ValueException e) {
                builder.setNull(row);
                onBadValue.accept(e.getMessage(), row);
            }
        }
        return builder.build(rows);
    }

    /** Returns the cell that a record's tree would give for the same value. */
    static TableCell cellOf(byte[] data, long span) {
        TableCell.Form form = switch (JsonSpan.kind(span)) {
            case JsonSpan.STRING -> TableCell.Form.TEXT;
            case JsonSpan.NUMBER -> TableCell.Form.NUMBER;
            case JsonSpan.BOOLEAN -> TableCell.Form.UNTYPED;
            default -> TableCell.Form.OTHER;
        };
        int start = JsonSpan.start(span);
        return TableCell.of(0, form, new String(data, start, JsonSpan.end(span) - start, UTF_8));
    }

    private long span(int row) {
        return spans[offset + row * stride];
    }

    /** Fills the ranges, and returns the kinds of value that are there, each as a bit. */
    private int collectRanges(int rows) {
        int kinds = 0;
        for (int row = 0; row < rows; row++) {
            long span = span(row);
            int start = JsonSpan.start(span);
            int end = JsonSpan.end(span);
            ranges[row] = JsonSpan.hasValue(span) ? Span.quoted(start, end) : Span.NULL;
            kinds |= 1 << (start == end && JsonSpan.hasValue(span) ? EMPTY_TEXT : JsonSpan.kind(span));
        }
        return kinds;
    }

    /** Reads the first rows at once if all values are stored numbers, or dates in text. Returns how many it has read. */
    private int readLeading(byte[] data, int rows) {
        int plainKind = isNumber ? JsonSpan.NUMBER : JsonSpan.STRING;
        boolean allPlain = (isNumber || expectsPlain) && (collectRanges(rows) & ~WITHOUT_VALUE) == 1 << plainKind;
        return allPlain ? TextParser.parseLeading(data, ranges, 0, 1, rows, builder) : 0;
    }

    /** Returns the first row that is not in the plain form, or else the number of rows. */
    private int readPlain(byte[] data, int from, int rows) {
        int row = from;
        try {
            for (; row < rows; row++) {
                long span = span(row);
                if (!JsonSpan.hasValue(span)) {
                    continue;
                }
                int start = JsonSpan.start(span);
                int end = JsonSpan.end(span);
                if (!isStoredNumber(span) && !mayBePlain(data, start, end)) {
                    break;
                }
                TextParser.parse(data, start, end, builder, row);
            }
        } catch (ValueException e) {
            expectsPlain &= isStoredNumber(span(row));
        }
        return row;
    }

    private boolean isStoredNumber(long span) {
        return isNumber && JsonSpan.kind(span) == JsonSpan.NUMBER;
    }

    /** A text that may be blank is left to the reader, and so is a point that may not be the decimal mark. */
    private boolean mayBePlain(byte[] data, int start, int end) {
        return expectsPlain
                && start < end
                && data[start] > ' '
                && (!isNumber || !hasPoint(data, start, end) || values.takesPlainPoint());
    }

    private static boolean hasPoint(byte[] data, int start, int end) {
        for (int at = start; at < end; at++) {
            if (data[at] == '.') {
                return true;
            }
        }
        return false;
    }
}
