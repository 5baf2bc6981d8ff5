package io.millrace.api.data;

/**
 * Makes the text columns of one batch, whose values are ranges of one buffer, without building them. A column is built
 * when it is first read, so one that nothing uses costs nothing. The source must have checked the text, and must leave
 * the buffer and the spans as they are while the batch is in use.
 */
public final class LazySlices {
    private final byte[] buffer;
    private final long[] spans;
    private final int stride;
    private final int rows;
    private final int maxRowLength;

    /**
     * Takes {@code stride} {@link Span}s for each row.
     *
     * @param maxRowLength a length that the values of one row together do not exceed
     */
    public LazySlices(byte[] buffer, long[] spans, int stride, int rows, int maxRowLength) {
        this.buffer = buffer;
        this.spans = spans;
        this.stride = stride;
        this.rows = rows;
        this.maxRowLength = maxRowLength;
    }

    /** Returns the column of each row's span at an offset. It is valid until the builder is next changed. */
    public Column column(ColumnBuilder builder, int offset) {
        builder.borrow(buffer);
        builder.ensureRows(rows);
        return new Column(
                builder.type(),
                rows,
                builder.present,
                builder.words,
                builder.highWords,
                buffer,
                maxRowLength,
                null,
                new Pending(builder, offset));
    }

    /** The building of one column, which all views of it share. Thread-safe. */
    final class Pending {
        private final ColumnBuilder builder;
        private final int offset;
        private volatile boolean built;

        private Pending(ColumnBuilder builder, int offset) {
            this.builder = builder;
            this.offset = offset;
        }

        /** Builds the column unless that was done, and returns the length of its longest value. */
        int build() {
            if (!built) {
                buildOnce();
            }
            return builder.maxLength;
        }

        private synchronized void buildOnce() {
            if (!built) {
                ColumnArrays.setSlices(builder, 0, rows, spans, offset, stride);
                built = true;
            }
        }

        LazySlices group() {
            return LazySlices.this;
        }
    }
}
