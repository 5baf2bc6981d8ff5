package io.millrace.flatfile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proposes a source's columns from the head of its file. */
final class ColumnProposal {
    private static final int SAMPLE_ROWS = 2_000;

    private ColumnProposal() {}

    /** Returns the columns as the file alone suggests them. */
    static List<FileColumn> guess(FlatFileSource.Settings settings) {
        Layout layout = LayoutFinder.find(settings.withColumns(List.of()), SAMPLE_ROWS);
        List<FileColumn> columns = new ArrayList<>();
        for (FileColumn column : layout.columns()) {
            int field = columns.size();
            List<String> values = layout.firstRows().stream()
                    .map(row -> row.cell(field))
                    .filter(value -> !value.isEmpty())
                    .toList();
            columns.add(TypeGuess.of(column.name(), values, settings.decimalMark()));
        }
        return columns;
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
