package io.millrace.toolkit.table;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.ValueTooLargeException;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.OnError;
import io.millrace.toolkit.value.Conventions;
import io.millrace.toolkit.value.TableCell;
import io.millrace.toolkit.value.ValueReader;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts rows of cells to typed batches, and applies the component's error policy to bad values. Not thread-safe. */
public final class RowBatcher {
    private static final int MAX_CELLS = 1 << 16;

    /**
     * The configuration that all batchers of one source share.
     *
     * @param schema the declared columns, and then any that hold the same text in all rows of a file
     */
    public record Config(
            Schema schema, Conventions conventions, RoundingMode rounding, OnError onError, Runnable nullCounter) {}

    private final Config config;
    private final List<String> constants;
    private final List<ValueReader> readers = new ArrayList<>();
    private final List<ColumnBuilder> builders = new ArrayList<>();
    private final ColumnBuilder origins = new ColumnBuilder(DataType.LONG);
    private int rows;

    /** The constants are the values of the columns that follow the declared ones, such as the file name. */
    public RowBatcher(Config config, List<String> constants) {
        this.config = config;
        this.constants = constants;
        config.schema.fields().forEach(field -> builders.add(new ColumnBuilder(field.type())));
        while (readers.size() < builders.size() - constants.size()) {
            readers.add(config.conventions.newReader(readers.size(), config.rounding, ""));
        }
    }

    /**
     * Adds a row, or rejects it after emitting those before it.
     *
     * @param cells one for each declared column, or null
     * @param raw gives the row's text for the error output
     * @param places describes the location of a cell
     */
    public void add(
            @Nullable TableCell[] cells,
            long origin,
            Supplier<String> raw,
            Function<TableCell, String> places,
            Emitter emitter) {
        for (int column = 0; column < readers.size(); column++) {
            TableCell cell = cells[column];
            try {
                if (cell != null) {
                    readers.get(column).read(cell, builders.get(column), rows);
                }
            } catch (ValueException e) {
                if (config.onError != OnError.IGNORE) {
                    flush(emitter);
                    String name = config.schema.field(column).name();
                    if (config.onError == OnError.FAIL) {
                        throw badValue(places.apply(Objects.requireNonNull(cell)), name, e.getMessage());
                    }
                    emitter.rejectRecord(origin, raw.get(), name, e.getMessage());
                    return;
                }
                builders.get(column).setNull(rows);
                config.nullCounter.run();
            } catch (OutOfMemoryError e) {
                if (cell == null || cell.text().length() <= LargeAllocations.FREE_BYTES) {
                    throw e;
                }
                throw new ValueTooLargeException(cell.text().length())
                        .inColumn(config.schema.field(column).name());
            }
        }
        for (int i = 0; i < constants.size(); i++) {
            builders.get(readers.size() + i).setText(rows, constants.get(i));
        }
        origins.setLong(rows++, origin);
        if (rows * builders.size() >= MAX_CELLS) {
            flush(emitter);
        }
    }

    /** Returns the error for a bad value that fails the flow. */
    public static MillraceException badValue(String place, String column, String reason) {
        return new MillraceException(place + ", column " + Wording.quote(column) + ": " + reason);
    }

    /** Emits the buffered rows. */
    public void flush(Emitter emitter) {
        if (rows > 0) {
            List<Column> columns =
                    builders.stream().map(builder -> builder.build(rows)).toList();
            emitter.emit(new Batch(config.schema, columns, rows).withOrigins(origins.build(rows)));
        }
        builders.forEach(ColumnBuilder::clear);
        origins.clear();
        rows = 0;
    }
}
