package io.millrace.flatfile.parse;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.LazySlices;
import io.millrace.api.data.Span;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.settings.EmptyFields;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.toolkit.value.DecimalMark;
import io.millrace.toolkit.value.ValueReader;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts one column's fields from UTF-8 bytes to the column's type, with a fast path for values in the plain form.
 * Not thread-safe.
 */
public final class FieldConverter {
    private static final int MAX_SIMPLE_LENGTH = 40;

    private final FileColumn column;
    private final ColumnBuilder builder;
    private final ValueReader values;
    private final @Nullable FieldRules rules;
    private final Runnable nullCounter;
    private final byte[] scratch = new byte[MAX_SIMPLE_LENGTH];

    // Once a value is not in the plain form, the rest are unlikely to be, and an exception for each would be slow.
    private boolean expectsPlain;

    /**
     * Whether the decimal mark is still unchecked. The check waits for the first point, so whole numbers never trigger
     * a scan.
     */
    private boolean awaitsPoint;

    public FieldConverter(FileColumn column, ValueReader values, EmptyFields emptyFields, Runnable nullCounter) {
        this.column = column;
        this.values = values;
        this.rules = FieldRules.of(column, emptyFields);
        this.nullCounter = nullCounter;
        this.builder = new ColumnBuilder(column.type());
        this.expectsPlain = column.format().isEmpty();
        this.awaitsPoint = column.type().kind() == Kind.DECIMAL || column.type().kind() == Kind.DOUBLE;
    }

    /** Reads every {@code stride}th span, from the one at {@code field} on. A bad value is reported, and left null. */
    public void read(byte[] data, long[] spans, int field, int stride, int rows, ObjIntConsumer<String> onBadValue) {
        readValues(
                data, spans, field, stride, rows, column.lenient() ? (reason, row) -> nullCounter.run() : onBadValue);
        for (int row = 0; rules != null && row < rows; row++) {
            try {
                rules.apply(data, spans[field + row * stride], builder, row);
            } catch (ValueException e) {
                builder.setNull(row);
                onBadValue.accept(e.getMessage(), row);
            }
        }
    }

    private void readValues(
            byte[] data, long[] spans, int field, int stride, int rows, ObjIntConsumer<String> onBadValue) {
        if (column.type().kind() == Kind.TEXT) {
            builder.clearAndBorrow(data);
            ColumnArrays.setSlices(builder, 0, rows, spans, field, stride);
            return;
        }
        builder.clear();
        if (awaitsPoint && hasPoint(data, spans, field, stride, rows)) {
            awaitsPoint = false;
            expectsPlain &= values.takesPlainPoint();
        }
        int row = expectsPlain ? TextParser.parseLeading(data, spans, field, stride, rows, builder) : 0;
        while (row < rows) {
            row = expectsPlain ? readPlain(data, spans, field, stride, row, rows) : row;
            if (row < rows && !Span.isNull(spans[field + row * stride])) {
                try {
                    readAnySpelling(data, spans[field + row * stride], row);
                    expectsPlain = false;
                } catch (ValueException e) {
                    onBadValue.accept(e.getMessage(), row);
                }
            }
            row++;
        }
    }

    /** Returns whether the column is text with no rules, which needs no check beyond that of the chunk's encoding. */
    public boolean isPlainText() {
        return rules == null && column.type().kind() == Kind.TEXT;
    }

    public Column buildLazily(LazySlices texts, int field) {
        return texts.column(builder, field);
    }

    public Column build(int rows) {
        return builder.build(rows);
    }

    /** Returns the first row that is not in the plain form, or else the number of rows. */
    private int readPlain(byte[] data, long[] spans, int field, int stride, int from, int rows) {
        int row = from;
        try {
            for (int at = field + from * stride; row < rows; row++, at += stride) {
                int start = Span.start(spans[at]);
                int end = Span.end(spans[at]);
                if (start < end) {
                    TextParser.parse(data, start, end, builder, row);
                } else if (column.type().kind() == Kind.BYTES && !Span.isNull(spans[at])) {
                    builder.setBytes(row, data, start, end);
                }
            }
        } catch (ValueException e) {
            return row;
        }
        return rows;
    }

    private static boolean hasPoint(byte[] data, long[] spans, int field, int stride, int rows) {
        for (int row = 0, at = field; row < rows; row++, at += stride) {
            for (int next = Span.start(spans[at]); next < Span.end(spans[at]); next++) {
                if (data[next] == '.') {
                    return true;
                }
            }
        }
        return false;
    }

    private void readAnySpelling(byte[] data, long span, int row) {
        if (!column.isNumber() || !readSimple(data, Span.start(span), Span.end(span), row)) {
            values.readAnyNotation(FieldText.of(data, span), builder, row);
        }
    }

    /** Reads digits with at most the column's decimal mark without allocation, or returns false. */
    private boolean readSimple(byte[] data, int start, int end, int row) {
        if (start == end || end - start > scratch.length) {
            return false;
        }
        for (int at = start; at < end; at++) {
            byte next = data[at];
            if ((next == ',' && values.hasMark(DecimalMark.COMMA))
                    || (next == '.' && values.hasMark(DecimalMark.POINT))) {
                next = '.';
            } else if (next != '-' && (next < '0' || next > '9')) {
                return false;
            }
            scratch[at - start] = next;
        }
        try {
            TextParser.parse(scratch, 0, end - start, builder, row);
            return true;
        } catch (ValueException e) {
            return false;
        }
    }
}
