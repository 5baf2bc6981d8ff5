package io.millrace.flatfile;

import io.millrace.api.data.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists the formats that a date, as people write it, may be in. */
final class DateFormats {
    private static final String CLOCK = "(?<time> \\d\\d?:\\d\\d(?::\\d\\d)?(?: [AaPp][Mm])?)?";
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?([-/.])\\d\\d?\\1\\d{4}" + CLOCK);
    private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}([/.])\\d\\d?\\1\\d\\d?" + CLOCK);
    private static final Pattern DAY_AND_NAME = Pattern.compile("\\d\\d?([- ])[A-Za-z]{3,9}\\1\\d{4}" + CLOCK);
    private static final Pattern NAME_AND_DAY = Pattern.compile("[A-Za-z]{3,9} \\d\\d?(,?) \\d{4}" + CLOCK);
    /** In each format, # stands for the mark that the form captures. */
    private static final Map<Pattern, List<String>> FORMATS = Map.of(
            YEAR_LAST, List.of("dd#MM#yyyy", "MM#dd#yyyy"),
            YEAR_FIRST, List.of("yyyy#MM#dd"),
            DAY_AND_NAME, List.of("dd#MMM#yyyy", "dd#MMMM#yyyy"),
            NAME_AND_DAY, List.of("MMM dd# yyyy", "MMMM dd# yyyy"));

    private DateFormats() {}

    /** A year of two digits has none, since its century would be a guess. */
    static List<FileColumn> candidates(String name, String value) {
        List<FileColumn> candidates = new ArrayList<>();
        FORMATS.forEach((form, formats) -> {
            Matcher parts = form.matcher(value);
            for (String format : parts.matches() ? formats : List.<String>of()) {
                String time = DateSpelling.timePattern(parts.group("time"));
                candidates.add(FileColumn.of(
                        name,
                        time.isEmpty() ? DataType.DATE : DataType.TIMESTAMP,
                        format.replace("#", parts.group(1)) + time));
            }
        });
        return candidates;
    }
}
