package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Proposes a column's type from some of its values, and stays with text wherever a type could change one. */
final class TypeGuess {
    /** No leading zero, plus sign or negative zero, and too short for a card or serial number. */
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,11}");

    private static final Pattern FRACTION = Pattern.compile("-?(?:0|[1-9]\\d{0,11})(?:\\.(\\d{1,6}))?");
    private static final Pattern DIGITS_AND_MARKS = Pattern.compile("-?\\d[\\d.,]{0,30}");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false");
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,7})?";
    private static final Map<DataType, Pattern> PLAIN_FORMS = Map.of(
            DataType.BOOLEAN, TRUTH,
            DataType.LONG, WHOLE,
            DataType.DATE, Pattern.compile(DAY),
            DataType.TIME, Pattern.compile(CLOCK),
            DataType.TIMESTAMP, Pattern.compile(DAY + "[ T]" + CLOCK),
            DataType.TIMESTAMP_OFFSET, Pattern.compile(DAY + "[ T]" + CLOCK + " ?(?:Z|[+-]\\d\\d:\\d\\d)"));
    private static final DateTimeFormatter IN_WORDS = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.US);

    private final String name;
    private final List<String> values;
    private FileColumn column;
    private List<Question.Reading> readings = List.of();
    private String example = "";

    /** Takes values that are not empty. */
    TypeGuess(String name, List<String> values, DecimalMark mark) {
        this.name = name;
        this.values = values;
        this.column = FileColumn.text(name);
        if (!values.isEmpty() && !guessPlain() && !guessDate()) {
            guessNumber(mark);
        }
    }

    FileColumn column() {
        return column;
    }

    Optional<Question> question() {
        return readings.isEmpty() ? Optional.empty() : Optional.of(new Question(name, example, readings));
    }

    /** Returns whether the values are of some type other than text, even if it is not settled which. */
    boolean isTyped() {
        return !column.type().equals(DataType.TEXT) || !readings.isEmpty();
    }

    private boolean guessPlain() {
        PLAIN_FORMS.forEach((type, form) -> {
            FileColumn candidate = FileColumn.of(name, type, "");
            if (values.stream().allMatch(form.asMatchPredicate()) && readsAll(candidate, DecimalMark.POINT)) {
                column = candidate;
            }
        });
        return isTyped();
    }

    private boolean guessDate() {
        List<FileColumn> fitting = DateFormats.candidates(name, values.get(0)).stream()
                .filter(candidate -> readsAll(candidate, DecimalMark.POINT))
                .toList();
        // Of two formats that name the month, both fit May and mean the same.
        if (fitting.size() == 2 && !fitting.get(0).format().contains("MMM")) {
            DatePattern one = new DatePattern(fitting.get(0));
            DatePattern other = new DatePattern(fitting.get(1));
            example = values.stream()
                    .filter(value -> !one.parse(value).equals(other.parse(value)))
                    .findFirst()
                    .orElse(values.get(0));
            readings = fitting.stream()
                    .map(candidate -> new Question.Reading(
                            IN_WORDS.format((TemporalAccessor) new DatePattern(candidate).parse(example)),
                            candidate,
                            DecimalMark.AUTO))
                    .toList();
        } else if (!fitting.isEmpty()) {
            column = fitting.get(0);
        }
        return isTyped();
    }

    private void guessNumber(DecimalMark declared) {
        if (!values.stream().allMatch(DIGITS_AND_MARKS.asMatchPredicate())) {
            return;
        }
        if (declared != DecimalMark.AUTO) {
            column = asNumber(declared).orElse(column);
            return;
        }
        example = values.stream()
                .filter(WHOLE.asMatchPredicate().negate())
                .findFirst()
                .orElse(values.get(0));
        List<Question.Reading> possible = new ArrayList<>();
        for (DecimalMark mark : List.of(DecimalMark.POINT, DecimalMark.COMMA)) {
            asNumber(mark).ifPresent(number -> possible.add(new Question.Reading(plain(example, mark), number, mark)));
        }
        // Groups with no fraction, as in 192.168.100.200, may be no number at all.
        if (possible.size() == 1 && possible.get(0).column().type().scale() > 0 && readsUnaided(possible.get(0))) {
            column = possible.get(0).column();
        } else {
            readings = possible;
        }
    }

    private boolean readsUnaided(Question.Reading reading) {
        return readsAll(new ColumnReader(
                reading.column(), new NumberSpelling(DecimalMark.AUTO, reading.mark() == DecimalMark.POINT)));
    }

    /** Empty for what are no numbers, as where 1.1 stands beside 1.10. */
    private Optional<FileColumn> asNumber(DecimalMark mark) {
        Set<Integer> scales = new HashSet<>();
        boolean endsInZero = false;
        for (String value : values) {
            String plain = plain(value, mark);
            Matcher number = FRACTION.matcher(plain);
            if (!number.matches() || plain.equals("-0")) {
                return Optional.empty();
            }
            String fraction = Objects.requireNonNullElse(number.group(1), "");
            scales.add(fraction.length());
            endsInZero |= fraction.endsWith("0");
        }
        if (endsInZero && scales.stream().filter(scale -> scale > 0).count() > 1) {
            return Optional.empty();
        }
        int scale = Collections.max(scales);
        FileColumn number = FileColumn.of(
                name, scale == 0 ? DataType.LONG : DataType.decimal(DataType.MAX_ENCODED_PRECISION, scale), "");
        return Optional.of(number).filter(candidate -> readsAll(candidate, mark));
    }

    /** Returns "" for a value that is no number with that mark. */
    private static String plain(String value, DecimalMark mark) {
        try {
            return new NumberSpelling(mark, mark == DecimalMark.POINT).plain(value);
        } catch (ValueException e) {
            return "";
        }
    }

    private boolean readsAll(FileColumn candidate, DecimalMark mark) {
        return readsAll(new ColumnReader(candidate, new NumberSpelling(mark, mark == DecimalMark.POINT)));
    }

    private boolean readsAll(ColumnReader reader) {
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < values.size() && faults.isEmpty(); i++) {
            byte[] utf8 = values.get(i).getBytes(UTF_8);
            reader.read(utf8, new long[] {Span.plain(0, utf8.length)}, 0, 1, 1, (reason, row) -> faults.add(reason));
        }
        return faults.isEmpty();
    }
}
