package io.millrace.flatfile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A source's header and columns, as the head of its delimited file alone suggests them.
 *
 * @param questions for the columns that are text only until the user has chosen
 */
record ColumnProposal(boolean header, List<FileColumn> columns, List<Question> questions) {
    static final int SAMPLE_ROWS = 2_000;
    /** Years head the columns of many a table, so they are no sign either way. */
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

    /** Takes the settings' word on whether there is a header. */
    static ColumnProposal of(FlatFileSource.Settings settings, int sampleRows) {
        Layout layout = LayoutFinder.find(settings.withColumns(List.of()), sampleRows);
        List<FileColumn> columns = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        for (FileColumn column : layout.columns()) {
            TypeGuess guess = new TypeGuess(column.name(), values(layout, columns.size()), settings.decimalMark());
            columns.add(guess.column());
            guess.question().ifPresent(questions::add);
        }
        return new ColumnProposal(settings.header(), columns, questions);
    }

    /** Also judges whether there is a header, and keeps the setting where the file gives no sign. */
    static ColumnProposal withHeaderJudged(FlatFileSource.Settings settings, int sampleRows) {
        Layout layout = LayoutFinder.find(settings.withColumns(List.of()).withHeader(true), sampleRows);
        int names = 0;
        int values = 0;
        for (int field = 0; field < layout.header().size(); field++) {
            String first = layout.header().get(field);
            if (!first.isEmpty() && isTyped(values(layout, field))) {
                if (!isTyped(List.of(first))) {
                    names++;
                } else if (!YEAR.matcher(first).matches()) {
                    values++;
                }
            }
        }
        boolean belowTitle = !layout.warnings().isEmpty();
        boolean header = names > values || (settings.header() && (belowTitle || names == values));
        return of(settings.withHeader(header), sampleRows);
    }

    /** Digits that stay text, such as a code with a leading zero, are still no name. */
    private static boolean isTyped(List<String> values) {
        return !values.isEmpty()
                && (values.stream().allMatch(value -> value.chars().allMatch(Character::isDigit))
                        || new TypeGuess("value", values, DecimalMark.AUTO).isTyped());
    }

    private static List<String> values(Layout layout, int field) {
        return layout.firstRows().stream()
                .map(row -> row.cell(field))
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /**
     * Returns the guessed columns, with the user's own in the place of those that they stand for.
     *
     * @param current the columns of the draft; those that were not guessed earlier are the user's
     * @param byPosition whether they stand for the column at their position, and not for the one of their name
     */
    static List<FileColumn> merge(
            List<FileColumn> guessed, List<FileColumn> current, List<FileColumn> guessedEarlier, boolean byPosition) {
        List<FileColumn> merged = new ArrayList<>(guessed);
        List<Integer> fields = HeaderNames.locate(
                current, guessed.stream().map(FileColumn::name).toList());
        Set<FileColumn> guesses = new HashSet<>(guessedEarlier);
        for (int i = 0; i < current.size(); i++) {
            int field = fields.get(i) < 0 && byPosition && !fields.contains(i) ? i : fields.get(i);
            if (field >= 0 && field < merged.size() && !guesses.contains(current.get(i))) {
                merged.set(field, current.get(i));
            }
        }
        return merged;
    }
}
