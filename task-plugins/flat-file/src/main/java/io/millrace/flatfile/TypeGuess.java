package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType;
import io.millrace.api.flow.RowException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Proposes a column's type from some of its values, and stays with text wherever a type could change one. */
final class TypeGuess {
    /** No leading zero, plus sign or negative zero, and too short for a card or serial number. */
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,11}");

    private static final Pattern FRACTION = Pattern.compile("-?(?:0|[1-9]\\d{0,11})(?:[.,](\\d{1,6}))?");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false");
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,7})?";
    private static final Map<DataType, Pattern> PLAIN_FORMS = Map.of(
            DataType.BOOLEAN, TRUTH,
            DataType.LONG, WHOLE,
            DataType.DATE, Pattern.compile(DAY),
            DataType.TIME, Pattern.compile(CLOCK),
            DataType.TIMESTAMP, Pattern.compile(DAY + "[ T]" + CLOCK));
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?([-/.])\\d\\d?\\1\\d{4}");

    private TypeGuess() {}

    /** Takes values that are not empty. */
    static FileColumn of(String name, List<String> values, DecimalMark mark) {
        if (values.isEmpty()) {
            return FileColumn.text(name);
        }
        List<FileColumn> candidates = new ArrayList<>();
        PLAIN_FORMS.forEach((type, form) -> {
            if (values.stream().allMatch(form.asMatchPredicate())) {
                candidates.add(new FileColumn(name, type, ""));
            }
        });
        int scale = scale(values);
        if (scale > 0 && (mark != DecimalMark.AUTO || values.stream().anyMatch(TypeGuess::showsItsMark))) {
            candidates.add(new FileColumn(name, DataType.decimal(DataType.MAX_ENCODED_PRECISION, scale), ""));
        }
        Matcher date = YEAR_LAST.matcher(values.get(0));
        if (date.matches()) {
            candidates.add(new FileColumn(name, DataType.DATE, String.join(date.group(1), "dd", "MM", "yyyy")));
            candidates.add(new FileColumn(name, DataType.DATE, String.join(date.group(1), "MM", "dd", "yyyy")));
        }
        candidates.removeIf(column -> !readsAll(column, values, mark));
        return candidates.size() == 1 ? candidates.get(0) : FileColumn.text(name);
    }

    private static boolean showsItsMark(String value) {
        return NumberSpelling.markShownBy(value) != DecimalMark.AUTO;
    }

    /** Returns the digits after the point, or 0 for what are no numbers, as where 1.1 stands beside 1.10. */
    private static int scale(List<String> values) {
        Set<Integer> scales = new HashSet<>();
        boolean endsInZero = false;
        for (String value : values) {
            Matcher number = FRACTION.matcher(value);
            if (!number.matches()) {
                return 0;
            }
            String fraction = Objects.requireNonNullElse(number.group(1), "");
            scales.add(fraction.length());
            endsInZero |= fraction.endsWith("0");
        }
        return scales.size() > 1 && endsInZero ? 0 : Collections.max(scales);
    }

    private static boolean readsAll(FileColumn column, List<String> values, DecimalMark mark) {
        boolean pointIsDecimal = mark == DecimalMark.AUTO
                ? values.stream().noneMatch(value -> value.contains(","))
                : mark == DecimalMark.POINT;
        ColumnReader reader = new ColumnReader(column, mark, pointIsDecimal);
        try {
            for (String value : values) {
                byte[] utf8 = value.getBytes(UTF_8);
                reader.read(utf8, new long[] {Span.plain(0, utf8.length)}, 0, 1, 1);
            }
            return true;
        } catch (RowException e) {
            return false;
        }
    }
}
