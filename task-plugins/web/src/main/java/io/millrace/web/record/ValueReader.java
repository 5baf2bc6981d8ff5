package io.millrace.web.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills one column from the text of its field. */
final class ValueReader {
    private final RecordColumn column;
    private final @Nullable DateTimeFormatter pattern;
    private final ColumnBuilder values;

    ValueReader(RecordColumn column) {
        this.column = column;
        this.pattern = patternOf(column);
        this.values = new ColumnBuilder(column.type());
    }

    /** Returns null for a column with no format, and throws for one whose format is wrong. */
    static @Nullable DateTimeFormatter patternOf(RecordColumn column) {
        if (column.format().isEmpty()) {
            return null;
        }
        if (!Set.of(DataType.DATE, DataType.TIME, DataType.TIMESTAMP, DataType.TIMESTAMP_OFFSET)
                .contains(column.type())) {
            throw new MillraceException("Only dates and times take a format. Clear it, or change the type.");
        }
        try {
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(column.format())
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException wrong) {
            throw new MillraceException(
                    Wording.quote(column.format()) + " is not a pattern such as dd/MM/yyyy HH:mm.", wrong);
        }
    }

    ColumnBuilder values() {
        return values;
    }

    /** Sets a row from one of the cells, and returns what is wrong with it, if anything. */
    @Nullable
    String read(ColumnTree.Cells cells, int cell, int row) {
        try {
            set(cells.texts[cell], row);
            return cells.faults[cell];
        } catch (ValueException bad) {
            return bad.getMessage();
        }
    }

    /** Only text can be blank; in any other column that is null. */
    private void set(@Nullable String text, int row) {
        boolean isText = column.type().kind() == DataType.Kind.TEXT;
        if (text == null || (!isText && text.isBlank())) {
            values.setNull(row);
        } else if (isText) {
            values.setText(row, whole(text));
        } else if (pattern != null) {
            values.setObject(row, moment(text.strip(), pattern));
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            TextParser.parse(utf8, 0, utf8.length, values, row);
        }
    }

    /** JSON can escape half of a surrogate pair, which UTF-8 would turn into a question mark. */
    private static String whole(String text) {
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                throw new ValueException(Wording.quote(text) + " holds half of a character, \\u"
                        + Integer.toHexString(character) + ". It was cut where it was made.");
            }
            at += Character.charCount(character);
        }
        return text;
    }

    private Object moment(String text, DateTimeFormatter format) {
        try {
            return switch (column.type().kind()) {
                case DATE -> LocalDate.parse(text, format);
                case TIME -> LocalTime.parse(text, format);
                case TIMESTAMP -> LocalDateTime.parse(text, format);
                default -> OffsetDateTime.parse(text, format);
            };
        } catch (DateTimeException wrong) {
            throw new ValueException(Wording.quote(text) + " is not a " + column.type() + " in the format "
                    + Wording.quote(column.format()) + ".");
        }
    }
}
