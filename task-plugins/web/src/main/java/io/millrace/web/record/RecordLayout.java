package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A source's options with the record path and the columns settled.
 *
 * @param assumptions sentences on what was chosen for the user
 * @param doubts sentences on what may have been chosen wrongly
 */
public record RecordLayout(RecordOptions options, List<String> assumptions, List<String> doubts) {
    private static final int MOST_NAMED = 5;

    /** Fills in what the options leave open, from at most so many records. */
    public static RecordLayout find(RecordOptions given, List<Document> documents, long mostRecords) {
        List<String> assumptions = new ArrayList<>();
        List<String> doubts = new ArrayList<>();
        RecordOptions options = given;
        if (given.recordPath().isBlank()) {
            List<FieldPath> paths = proposePaths(given.format(), documents);
            options = given.with(paths.get(0).toString(), given.columns());
            String choice = "The records are taken to be at " + paths.get(0).quoted();
            if (paths.size() > 1) {
                doubts.add(choice + ". To read another list, set \"recordPath\" to "
                        + paths.stream()
                                .skip(1)
                                .limit(MOST_NAMED)
                                .map(FieldPath::quoted)
                                .collect(Collectors.joining(" or "))
                        + ".");
            } else if (paths.get(0).length() > 0) {
                assumptions.add(choice + ", and what lies outside them is not read.");
            }
        }
        if (given.columns().isEmpty()) {
            options = options.with(options.recordPath(), survey(options, documents, mostRecords, assumptions));
        }
        return new RecordLayout(options, assumptions, doubts);
    }

    private static List<FieldPath> proposePaths(RecordFormat format, List<Document> documents) {
        try {
            return format.proposePaths(documents);
        } catch (IOException e) {
            throw new MillraceException("Cannot read " + e.getMessage() + ". Check its permissions.", e);
        }
    }

    private static List<RecordColumn> survey(
            RecordOptions options, List<Document> documents, long mostRecords, List<String> assumptions) {
        ColumnSurvey survey = new ColumnSurvey();
        Expansion expansion = new Expansion(options.expand());
        // Bad lines are dealt with when the rows are read, unless there is nothing else.
        List<String> firstFault = new ArrayList<>();
        long count = RecordScan.run(
                options, documents, mostRecords, record -> expansion.forEachRow(record, survey::add), fault -> {
                    if (firstFault.isEmpty()) {
                        firstFault.add(fault);
                    }
                });
        if (count == 0) {
            throw new MillraceException(
                    firstFault.isEmpty()
                            ? "There is no record at " + Wording.quote(options.recordPath())
                                    + ", so the columns cannot be found. Check"
                                    + " \"recordPath\", or list the columns if there may be no records."
                            : firstFault.get(0));
        }
        if (count >= mostRecords) {
            assumptions.add("The columns are those of the first " + Wording.count(count, "record") + ".");
        }
        return survey.columns();
    }
}
