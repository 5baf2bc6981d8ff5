package io.millrace.duckdb.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Span;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import io.millrace.duckdb.BadValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the decoded entries of one field into a column of the wanted type. Each worker has its own. */
final class ColumnConverter {
    private final SchemaNode field;
    private final List<LeafValues> leaves;
    private final ColumnBuilder builder;
    private final int position;
    private final BadValues badValues;
    private final @Nullable RecordAssembler records;
    private long[] scratch = {};

    /** {@code position} is the column's in the output. */
    ColumnConverter(SchemaNode field, List<LeafValues> leaves, DataType type, int position, BadValues badValues) {
        this.field = field;
        this.leaves = leaves;
        this.builder = new ColumnBuilder(type);
        this.position = position;
        this.badValues = badValues;
        this.records = field.isNested() ? new RecordAssembler(field, leaves) : null;
    }

    String name() {
        return field.name();
    }

    /** Converts a range of a chunk's rows. The ranges of a chunk must follow each other from row 0. */
    Column convert(int from, int to) {
        LeafValues values = leaves.get(0);
        builder.clear();
        if (records != null) {
            copyRecords(records, from, to);
        } else if (isSliceOfOneArray(values, from)) {
            builder.clearAndBorrow(values.bytesOf(from));
            copySlices(values, from, to);
        } else if (isEncodedAsStored()) {
            int row = copyAllWords(values, from, to) ? to : from;
            while (row < to) {
                row = copyWords(values, from, row, to);
            }
        } else if (field.requireLeafType().meaning() != LeafType.Meaning.NULL) {
            copyScalars(values, from, to);
        }
        return builder.build(to - from);
    }

    private boolean isSliceOfOneArray(LeafValues values, int from) {
        LeafType type = field.requireLeafType();
        return (type.isText() || type.meaning() == LeafType.Meaning.BYTES)
                && type.type().equals(builder.type())
                && values.sharesBytesFrom(from);
    }

    private boolean isEncodedAsStored() {
        LeafType type = field.requireLeafType();
        DataType wanted = builder.type();
        return switch (type.meaning()) {
            case INT -> wanted.equals(DataType.INT) || wanted.equals(DataType.LONG);
            case BOOLEAN, LONG, DATE -> wanted.equals(type.type());
            case DECIMAL ->
                !type.isBinary()
                        && wanted.isEncoded()
                        && wanted.scale() == type.type().scale()
                        && wanted.precision() >= type.type().precision();
            default -> false;
        };
    }

    private void copySlices(LeafValues values, int from, int to) {
        long[] spans = scratch(to - from);
        int defined = field.definition();
        for (int row = from; row < to; row++) {
            long slice = values.words[row];
            spans[row - from] =
                    values.definitions[row] == defined ? Span.quoted(Slice.start(slice), Slice.end(slice)) : Span.NULL;
        }
        ColumnArrays.setSlices(builder, 0, to - from, spans, 0, 1);
    }

    /** Returns false if it has left out a value, which is then bad or the smallest long. */
    private boolean copyAllWords(LeafValues values, int from, int to) {
        long[] words = scratch(to - from);
        int defined = field.definition();
        int nulls = 0;
        for (int row = from; row < to; row++) {
            boolean isNull = values.definitions[row] != defined;
            words[row - from] = isNull ? ColumnArrays.NONE : values.words[row];
            nulls += isNull ? 1 : 0;
        }
        return ColumnArrays.setLongs(builder, 0, to - from, words) == nulls;
    }

    private long[] scratch(int length) {
        if (scratch.length < length) {
            scratch = new long[length];
        }
        return scratch;
    }

    /** Copies up to and including the first bad value, and returns the next row. */
    private int copyWords(LeafValues values, int from, int start, int to) {
        int defined = field.definition();
        int row = start;
        try {
            for (; row < to; row++) {
                if (values.definitions[row] == defined) {
                    builder.setEncoded(row - from, values.words[row]);
                }
            }
            return to;
        } catch (ValueException e) {
            badValues.add(row - from, position, values.scalar(row).plainText(), e);
            return row + 1;
        }
    }

    private void copyScalars(LeafValues values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (values.definitions[row] == field.definition()) {
                try {
                    values.scalar(row).copyTo(builder, row - from);
                } catch (ValueException e) {
                    badValues.add(row - from, position, values.scalar(row).plainText(), e);
                }
            }
        }
    }

    private void copyRecords(RecordAssembler assembler, int from, int to) {
        if (from == 0) {
            assembler.rewind();
        }
        for (int row = 0; row < to - from; row++) {
            Object value = assembler.next();
            if (value != null) {
                String json = NestedJson.of(value);
                byte[] utf8 = json.getBytes(UTF_8);
                try {
                    TextParser.parse(utf8, 0, utf8.length, builder, row);
                } catch (ValueException e) {
                    badValues.add(row, position, json, e);
                }
            }
        }
    }
}
