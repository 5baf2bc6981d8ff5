package io.millrace.api.data;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A group of rows in columnar form, with one {@link Column} for each field of a schema. Rows move through a data flow
 * in batches.
 *
 * <p>A batch is read-only, and valid only during the call that receives it, because its buffers are then reused. To
 * keep rows, take a {@link #copy}.
 */
public final class Batch {
    private final Schema schema;
    private final Column[] columns;
    private final int size;
    private final @Nullable Column origins;

    /** Creates a batch from one column of {@code size} rows for each field, in schema order. */
    public Batch(Schema schema, List<Column> columns, int size) {
        this(schema, checked(schema, columns, size), size, null);
    }

    private Batch(Schema schema, Column[] columns, int size, @Nullable Column origins) {
        this.schema = schema;
        this.columns = columns;
        this.size = size;
        this.origins = origins;
    }

    private static Column[] checked(Schema schema, List<Column> columns, int size) {
        if (columns.size() != schema.size()) {
            throw new IllegalArgumentException(columns.size() + " columns for the fields " + schema.names());
        }
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (column.size() != size || !column.type().equals(schema.field(i).type())) {
                throw new IllegalArgumentException(column.size() + " rows of " + column.type() + " where " + size
                        + " rows of " + schema.field(i) + " are due");
            }
        }
        return columns.toArray(new Column[0]);
    }

    /** Returns the names and types of the columns. */
    public Schema schema() {
        return schema;
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns the column at a position of the schema. */
    public Column column(int index) {
        Column column = columns[index];
        if (column.lazyGroup() != null) {
            column = column.built();
            columns[index] = column;
        }
        return column;
    }

    /** Returns all columns, in order, to pass them on. Those from {@link #column} can be faster to read. */
    public List<Column> columns() {
        return List.of(columns);
    }

    /** Returns a batch with other columns for the same rows, and keeps the rows' origins. No column is copied. */
    public Batch withColumns(Schema newSchema, List<Column> newColumns) {
        return new Batch(newSchema, checked(newSchema, newColumns, size), size, origins);
    }

    /**
     * Returns this batch with an origin for each row: an ascending number, such as its line in a file. A source sets
     * origins so that an error in a later component can {@linkplain io.millrace.api.flow.SplitReader#locate name the
     * row}.
     */
    public Batch withOrigins(Column numbers) {
        if (numbers.size() != size || !numbers.type().equals(DataType.LONG)) {
            throw new IllegalArgumentException("Origins are one long for each row");
        }
        return new Batch(schema, columns, size, numbers);
    }

    @Nullable
    Column origins() {
        return origins;
    }

    /** Returns a row's {@linkplain #withOrigins origin}, if it is still known. */
    public OptionalLong origin(int row) {
        return origins == null || origins.isNull(row) ? OptionalLong.empty() : OptionalLong.of(origins.getLong(row));
    }

    /**
     * Returns a view of the rows whose indexes are the first {@code count} elements of {@code rows}. See
     * {@link Column#select}.
     */
    public Batch select(int[] rows, int count) {
        Column[] selected = new Column[columns.length];
        int[] slots = rows;
        for (int i = 0; i < columns.length; i++) {
            if (i == 0 || !columns[i].sharesSelection(columns[i - 1])) {
                slots = columns[i].slots(rows, count);
            }
            selected[i] = columns[i].withSlots(slots, count);
        }
        return new Batch(schema, selected, count, origins == null ? null : origins.select(rows, count));
    }

    /** Returns the size of a row: eight bytes for each value, plus the lengths of its text and binary values. */
    public long rowBytes(int row) {
        long bytes = (long) Long.BYTES * columns.length;
        for (int i = 0; i < columns.length; i++) {
            Column column = column(i);
            if (column.maxLength() > 0 && !column.isNull(row)) {
                bytes += column.byteLength(row);
            }
        }
        return bytes;
    }

    /** Returns an upper bound of {@link #rowBytes} for all rows, without reading them. */
    public long maxRowBytes() {
        long bytes = (long) Long.BYTES * columns.length;
        LazySlices counted = null;
        for (Column column : columns) {
            LazySlices group = column.lazyGroup();
            if (group == null || group != counted) {
                bytes += column.maxLength();
            }
            counted = group == null ? counted : group;
        }
        return bytes;
    }

    /** Returns a deep copy, which stays valid after this batch's buffers are reused. */
    public Batch copy() {
        Column[] copies = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            copies[i] = columns[i].copy();
        }
        return new Batch(schema, copies, size, origins == null ? null : origins.copy());
    }
}
