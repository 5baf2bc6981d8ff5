package io.millrace.flatfile;

import io.millrace.api.Wording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A column whose values can be read in more than one way, and that stays text until the user has chosen.
 *
 * @param example one of its values
 */
record Question(String column, String example, List<Reading> readings) {
    /**
     * One answer.
     *
     * @param meaning what the example then is
     * @param mark the decimal mark that the file then has, or AUTO if the answer is about dates
     */
    record Reading(String meaning, FileColumn column, DecimalMark mark) {
        String label() {
            return mark == DecimalMark.AUTO
                    ? column.format()
                    : "decimal " + mark.name().toLowerCase(Locale.ROOT);
        }

        /** Words the setting that gives this reading. */
        String setting() {
            return mark == DecimalMark.AUTO
                    ? "format " + column.format()
                    : "decimalMark " + mark.name().toLowerCase(Locale.ROOT);
        }
    }

    String text() {
        return "In column " + Wording.quote(column) + ", what is " + Wording.quote(example) + "?";
    }

    /** Words it for a reader who cannot answer on the spot. */
    String note() {
        return "Column " + Wording.quote(column) + " is left as text: " + Wording.quote(example) + " could be "
                + readings.stream()
                        .map(reading ->
                                reading.meaning() + " (" + reading.column().type() + ", " + reading.setting() + ")")
                        .collect(Collectors.joining(" or "))
                + ".";
    }
}
