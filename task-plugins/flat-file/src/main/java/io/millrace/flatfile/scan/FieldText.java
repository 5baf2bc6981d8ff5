package io.millrace.flatfile.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Span;
import io.millrace.toolkit.table.TableRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the fields that {@link Span}s locate, for messages and for the rare rows that need their text. */
public final class FieldText {
    private FieldText() {}

    public static String of(byte[] data, long span) {
        return new String(data, Span.start(span), Span.end(span) - Span.start(span), UTF_8);
    }

    /** Returns the fields of a record, whose spans start at an offset. */
    public static TableRow row(long line, byte[] data, long[] spans, int offset, int width) {
        List<@Nullable String> texts = new ArrayList<>();
        for (int at = offset; at < offset + width; at++) {
            texts.add(Span.isNull(spans[at]) ? null : of(data, spans[at]));
        }
        return TableRow.ofText(line, texts);
    }
}
