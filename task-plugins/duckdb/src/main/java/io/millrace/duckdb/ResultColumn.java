package io.millrace.duckdb;

import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import java.util.regex.Pattern;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * A column of a DuckDB result, and how its values come across with nothing lost.
 *
 * @param template the SQL that is selected for it, with {@code #} for the column
 */
record ResultColumn(String name, DataType type, String template, Carrier carrier) {
    private static final String AS_TEXT = "CAST(# AS VARCHAR)";
    private static final String INT96 = "STRUCT(date DATE, \"time\" TIME_NS)";
    private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION|TUPLE)\\(.*|.*]|VARIANT");
    private static final DataType WHOLE = DataType.decimal(DataType.MAX_PRECISION, 0);
    private static final long TICKS_A_MICROSECOND = 10;

    /** The form in which the driver hands a value over. Its own dates and times pass through the machine's time zone. */
    enum Carrier {
        LONG,
        DOUBLE,
        DECIMAL,
        TEXT,
        MICROSECONDS,
        SPELLING
    }

    static ResultColumn of(String name, String sqlType) {
        if (sqlType.equals(INT96)) {
            String joined = "CAST(#['date'] AS VARCHAR) || ' ' || CAST(#['time'] AS VARCHAR)";
            return new ResultColumn(name, DataType.TIMESTAMP, joined, Carrier.SPELLING);
        }
        if (NESTED.matcher(sqlType).matches()) {
            return new ResultColumn(name, DataType.TEXT, "CAST(to_json(#) AS VARCHAR)", Carrier.TEXT);
        }
        if (sqlType.startsWith("DECIMAL(")) {
            return new ResultColumn(name, DataType.parse(sqlType), "#", Carrier.DECIMAL);
        }
        // An infinite timestamp has no count of microseconds, and would come as null.
        String micros = "CASE WHEN isinf(#) THEN " + Long.MAX_VALUE + " ELSE epoch_us(#) END";
        return switch (sqlType) {
            case "BOOLEAN" -> whole(name, DataType.BOOLEAN, "#");
            case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" -> whole(name, DataType.INT, "#");
            case "BIGINT", "UINTEGER" -> whole(name, DataType.LONG, "#");
            case "UBIGINT" -> spelt(name, DataType.decimal(20, 0));
            case "HUGEINT", "UHUGEINT", "BIGNUM" -> spelt(name, WHOLE);
            case "FLOAT", "DOUBLE" -> new ResultColumn(name, DataType.DOUBLE, "CAST(# AS DOUBLE)", Carrier.DOUBLE);
            case "DATE" -> whole(name, DataType.DATE, "# - DATE '1970-01-01'");
            case "TIME", "TIME_NS" -> spelt(name, DataType.TIME);
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS" ->
                new ResultColumn(name, DataType.TIMESTAMP, micros, Carrier.MICROSECONDS);
            case "TIMESTAMP_NS" -> spelt(name, DataType.TIMESTAMP);
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" ->
                new ResultColumn(
                        name, DataType.TIMESTAMP_OFFSET, "replace(" + AS_TEXT + ", '+00', 'Z')", Carrier.SPELLING);
            case "UUID" -> spelt(name, DataType.UUID);
            case "BLOB" -> new ResultColumn(name, DataType.BYTES, "hex(#)", Carrier.SPELLING);
            default -> new ResultColumn(name, DataType.TEXT, AS_TEXT, Carrier.TEXT);
        };
    }

    private static ResultColumn whole(String name, DataType type, String template) {
        return new ResultColumn(name, type, "CAST(" + template + " AS BIGINT)", Carrier.LONG);
    }

    private static ResultColumn spelt(String name, DataType type) {
        return new ResultColumn(name, type, AS_TEXT, Carrier.SPELLING);
    }

    /** Returns this column read as another type, by way of its spelling, so that a value fits exactly or is a bad row. */
    ResultColumn as(DataType wanted) {
        if (wanted.equals(type)) {
            return this;
        }
        String spelling = carrier == Carrier.TEXT || carrier == Carrier.SPELLING ? template : AS_TEXT;
        return new ResultColumn(name, wanted, spelling, Carrier.SPELLING);
    }

    String selected() {
        return template.replace("#", Engine.identifier(name));
    }

    /** Copies a row's value, or throws {@link ValueException}. */
    void read(DuckDBReadableVector from, int row, ColumnBuilder into) {
        if (from.isNull(row)) {
            return;
        }
        switch (carrier) {
            case LONG -> into.setEncoded(row, from.getLong(row));
            case DOUBLE -> into.setDouble(row, from.getDouble(row));
            case DECIMAL -> into.setDecimal(row, from.getBigDecimal(row));
            case TEXT -> into.setText(row, from.getString(row));
            case MICROSECONDS -> into.setEncoded(row, ticks(from.getLong(row)));
            case SPELLING -> into.setObject(row, TextParser.parse(type, from.getString(row)));
        }
    }

    /** Spells a row's value as Millrace does or, if it fits no type, as it came. */
    @Nullable
    String spell(DuckDBReadableVector from, int row) {
        ColumnBuilder values = new ColumnBuilder(type);
        try {
            read(from, row, values);
        } catch (ValueException unfit) {
            return carrier == Carrier.SPELLING ? from.getString(row) : "out of range";
        }
        Object value = values.build(row + 1).getObject(row);
        return value == null ? null : TextFormatter.format(value);
    }

    /** What is too large to count stays too large, for the builder to refuse. */
    private static long ticks(long micros) {
        long most = Long.MAX_VALUE / TICKS_A_MICROSECOND;
        return Math.max(-most, Math.min(most, micros)) * TICKS_A_MICROSECOND;
    }
}
