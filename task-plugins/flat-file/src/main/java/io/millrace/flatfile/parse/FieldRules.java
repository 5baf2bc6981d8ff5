package io.millrace.flatfile.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Wording;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.Span;
import io.millrace.api.data.ValueException;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.settings.EmptyFields;
import io.millrace.flatfile.settings.FileColumn;
import org.jspecify.annotations.Nullable;

/**
 * Applies a column's rules for empty fields and maximum length. This is a separate pass after conversion, which most
 * columns skip.
 */
final class FieldRules {
    private final FileColumn column;
    private final boolean replacesEmpty;
    private final @Nullable Object empty;

    private FieldRules(FileColumn column, boolean replacesEmpty, @Nullable Object empty) {
        this.column = column;
        this.replacesEmpty = replacesEmpty;
        this.empty = empty;
    }

    /** Returns null for a column that has no rule. */
    static @Nullable FieldRules of(FileColumn column, EmptyFields emptyFields) {
        boolean replacesEmpty = emptyFields != EmptyFields.NULL_UNLESS_QUOTED
                || !column.ifEmpty().isEmpty();
        return replacesEmpty || column.maxLength() > 0
                ? new FieldRules(column, replacesEmpty, emptyFields.valueIn(column))
                : null;
    }

    /**
     * Applies the rules to a value that was read from the span, or throws {@link ValueException}. Text stays a slice of
     * the span.
     */
    void apply(byte[] data, long span, ColumnBuilder values, int row) {
        int start = Span.start(span);
        int bytes = Span.end(span) - start;
        int most = column.maxLength();
        if (bytes == 0 && "".equals(empty)) {
            values.setSlice(row, start, start);
        } else if (bytes == 0 && replacesEmpty) {
            values.setObject(row, empty);
        } else if (most > 0 && bytes > most) {
            String text = FieldText.of(data, span);
            int length = text.codePointCount(0, text.length());
            if (length > most && !column.lenient()) {
                throw new ValueException(Wording.quote(text) + " has " + Wording.count(length, "character")
                        + " where the maximum is " + most + ". Shorten it, or raise the column's \"maxLength\".");
            }
            String kept = text.substring(0, text.offsetByCodePoints(0, Math.min(length, most)));
            values.setSlice(row, start, start + kept.getBytes(UTF_8).length);
        }
    }
}
