package io.millrace.excel;

import static io.millrace.api.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into values of its type. */
final class CellReader {
    /** Sums and differences of binary fractions are out by less than this, and no typed amount is. */
    private static final BigDecimal NOISE = new BigDecimal("1e-8");

    private static final int FINEST_SCALE_WITH_NOISE = 6;
    private static final int FEWEST_DECIMALS_OF_NOISE = 9;
    private static final String MIDNIGHT = " 00:00:00";

    private final DataType type;
    private final boolean rounds;
    private final String format;
    private final @Nullable DateTimeFormatter pattern;

    CellReader(SheetColumn column, boolean rounds) {
        this.type = column.type();
        this.rounds = rounds;
        this.format = column.format();
        this.pattern = pattern(format);
    }

    /** Returns null for no format, and throws {@link IllegalArgumentException} for one that is no pattern. */
    static @Nullable DateTimeFormatter pattern(String format) {
        return format.isEmpty()
                ? null
                : new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(format)
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Sets a row, or throws {@link ValueException}. */
    void read(Cell cell, ColumnBuilder into, int row) {
        if (cell.isFaulty()) {
            throw new ValueException(fault(cell));
        }
        if (type.kind() == DataType.Kind.TEXT) {
            into.setText(row, cell.text());
        } else if (!cell.isBlank()) {
            byte[] text = spell(cell).getBytes(UTF_8);
            TextParser.parse(text, 0, text.length, into, row);
        }
    }

    private static String fault(Cell cell) {
        return switch (cell.kind()) {
            case UNCALCULATED ->
                "The formula has no saved result. Open the workbook in a spreadsheet program and save it.";
            case NO_DATE ->
                "The number " + cell.text() + " is formatted as a date, but is no day of Excel's calendar."
                        + " Correct it or its format.";
            default -> "The cell shows the error " + cell.text() + ". Correct it, or redirect or ignore bad rows.";
        };
    }

    private String spell(Cell cell) {
        boolean isNumber = cell.kind() == Cell.Kind.NUMBER || cell.kind() == Cell.Kind.PADDED;
        return switch (type.kind()) {
            case DOUBLE -> isNumber || cell.kind() == Cell.Kind.DURATION ? cell.stored() : cell.text();
            case INT, LONG, DECIMAL -> isNumber ? fitScale(NumberStyles.shown(cell.stored())) : cell.text();
            case DATE, TIME, TIMESTAMP ->
                pattern != null && (isNumber || cell.isText()) ? byPattern(cell, pattern) : plainDate(cell);
            default -> cell.text();
        };
    }

    private String plainDate(Cell cell) {
        if (cell.kind() == Cell.Kind.NUMBER) {
            throw new ValueException("The number " + cell.text() + " is not formatted as a date or time."
                    + " Format the cell, or give the column a \"format\" such as yyyyMMdd.");
        }
        if (cell.isText()) {
            try {
                TextParser.parse(type, cell.text());
            } catch (ValueException e) {
                throw new ValueException(
                        e.getMessage() + " The cell holds text: give the column a \"format\", such as dd/MM/yyyy.");
            }
        }
        return type.kind() == DataType.Kind.DATE ? cell.text().replace(MIDNIGHT, "") : cell.text();
    }

    private String byPattern(Cell cell, DateTimeFormatter formatter) {
        try {
            TemporalAccessor value = formatter.parse(cell.text().strip());
            boolean hasTime = value.isSupported(ChronoField.NANO_OF_DAY);
            if (!value.isSupported(ChronoField.EPOCH_DAY)) {
                return TextFormatter.format(LocalTime.from(value));
            }
            return TextFormatter.format(hasTime ? LocalDateTime.from(value) : LocalDate.from(value));
        } catch (DateTimeException e) {
            throw new ValueException(quote(cell.text()) + " does not fit the format " + format
                    + ". Correct the cell or the column's \"format\".");
        }
    }

    private String fitScale(String shown) {
        if (decimals(shown) <= type.scale()) {
            return shown;
        }
        if (rounds || isNoise(shown, type.scale())) {
            return new BigDecimal(shown)
                    .setScale(type.scale(), RoundingMode.HALF_UP)
                    .toPlainString();
        }
        throw new ValueException("The cell holds " + shown + ", which has more decimals than " + type
                + ". Give the column more, make it a double, or turn on \"round\".");
    }

    static int decimals(String number) {
        int point = number.indexOf('.');
        return point < 0 ? 0 : number.length() - point - 1;
    }

    /** Returns whether a number is one of that scale but for noise, as 100.1 - 100 = 0.0999999999999943 is. */
    static boolean isNoise(String shown, int scale) {
        BigDecimal value = new BigDecimal(shown);
        boolean isLong = decimals(shown) >= FEWEST_DECIMALS_OF_NOISE && shown.length() > NumberStyles.DIGITS;
        return isLong
                && scale <= FINEST_SCALE_WITH_NOISE
                && value.subtract(value.setScale(scale, RoundingMode.HALF_UP))
                                .abs()
                                .compareTo(NOISE)
                        < 0;
    }
}
