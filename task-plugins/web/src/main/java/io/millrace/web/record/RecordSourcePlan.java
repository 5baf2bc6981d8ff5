package io.millrace.web.record;

import io.millrace.api.Events;
import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.toolkit.table.ColumnNames;
import io.millrace.toolkit.table.ColumnUnion;
import io.millrace.toolkit.table.RowBatcher;
import io.millrace.toolkit.value.Conventions;
import io.millrace.toolkit.value.DeclaredColumn;
import io.millrace.toolkit.value.TableCell;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a JSON, XML or REST source. It creates a split for each document, and reports schema drift: columns that
 * no record has, and fields that no column reads.
 */
final class RecordSourcePlan implements SourcePlan {
    private final RecordOptions options;
    private final List<SourceDocument> documents;
    private final RowBatcher.Config config;
    private final ListExpander expander;
    private final Set<String> absent = new LinkedHashSet<>();

    /** The columns that some document has lacked. */
    private final Set<String> optional = new HashSet<>();

    private final Set<String> unread = new TreeSet<>();

    /** The unread fields that every document with records has had. */
    private final Set<String> alwaysUnread = new TreeSet<>();

    private @Nullable String firstWithRecords;
    private int finished;
    private volatile boolean metRecord;
    private volatile boolean metExpandedList;

    RecordSourcePlan(RecordOptions options, List<SourceDocument> documents, PlanContext context) {
        this.options = options;
        this.documents = documents;
        this.expander = new ListExpander(options.expand());
        this.config = new RowBatcher.Config(
                options.fileName().addTo(DeclaredColumn.schema(options.columns())),
                new Conventions(options.spelling(), options.columns(), this::scan),
                RoundingMode.UNNECESSARY,
                context.onError(),
                context.nullCounter());
    }

    private void scan(Conventions.Visitor visitor) {
        ColumnExtractor tree = newExtractor();
        AtomicBoolean wanted = new AtomicBoolean(true);
        RecordScanner.run(
                options,
                documents,
                (record, place) -> {
                    expander.forEachRow(record, row -> {
                        @Nullable TableCell[] cells = tree.extract(row);
                        wanted.set(wanted.get() && visitor.visit(column -> speltText(cells[column]), place));
                    });
                    return wanted.get();
                },
                fault -> {});
    }

    private static @Nullable String speltText(@Nullable TableCell cell) {
        return cell != null && cell.isText() ? cell.text() : null;
    }

    @Override
    public Schema schema() {
        return config.schema();
    }

    @Override
    public boolean readsSeveralFiles() {
        return documents.size() > 1;
    }

    @Override
    public List<Split> splits(FlowContext context) {
        return documents.stream()
                .<Split>map(document -> run -> new DocumentReader(this, document, run))
                .toList();
    }

    RecordFormat.Reader read(SourceDocument document, InputStream content) throws IOException {
        return options.format()
                .read(document, content, FieldPath.parse(options.recordPath().strip()));
    }

    ColumnExtractor newExtractor() {
        return new ColumnExtractor(options.columns());
    }

    RowBatcher newBatcher(SourceDocument document) {
        return new RowBatcher(config, constantsOf(document));
    }

    SpanBatcher newSpanBatcher(SourceDocument document) {
        return new SpanBatcher(config, options.columns(), constantsOf(document));
    }

    private List<String> constantsOf(SourceDocument document) {
        return options.fileName().isSet() ? List.of(document.name()) : List.of();
    }

    /** Returns whether a record is one row as it is. */
    boolean expandsNothing() {
        return expander.expandsNothing();
    }

    /** Notes a record that became a row without {@link #forEachRow}. */
    void noteUnexpandedRecord() {
        if (!metExpandedList) {
            metRecord = true;
            metExpandedList = true;
        }
    }

    void forEachRow(RecordNode record, Consumer<RecordNode> action) {
        if (!metExpandedList) {
            metRecord = true;
            if (expander.isFoundIn(record)) {
                metExpandedList = true;
            }
        }
        expander.forEachRow(record, action);
    }

    /**
     * Records that a document has been read to its end. A missing field may be optional, so it is an error only if it
     * looks renamed.
     */
    synchronized void finished(SourceDocument document, ColumnExtractor tree, long records, Events events) {
        List<String> missing = tree.absentColumns();
        Set<String> others = tree.unreadFields();
        // A document without records says nothing about which fields are optional.
        if (missing.size() < options.columns().size() || !others.isEmpty()) {
            Optional<String> renamed = renamedIn(document, missing, others)
                    .or(() -> renamedInEarlierDocuments(missing, others))
                    .or(() -> renamedWithin(document, tree, records));
            if (renamed.isPresent()) {
                events.error(renamed.get());
                return;
            }
            if (firstWithRecords == null) {
                firstWithRecords = document.name();
                alwaysUnread.addAll(others);
            }
            alwaysUnread.retainAll(others);
            optional.addAll(missing);
        }
        if (finished == 0) {
            absent.addAll(missing);
        }
        absent.retainAll(missing);
        others.stream()
                .limit(Math.max(0, RecordLimits.MAX_PATHS - unread.size()))
                .forEach(unread::add);
        if (++finished == documents.size()) {
            report(events);
        }
    }

    /**
     * Records that only the first chunks of a document were needed, and none of the later documents. A renamed field
     * must not pass for nulls, so the rest is searched as long as a field is lacking.
     *
     * @param seen has the fields of those chunks, and perhaps of some more
     */
    void finishedEarly(SourceDocument document, ColumnExtractor seen, long chunks, FlowContext context)
            throws IOException {
        if (seen.absentColumns().isEmpty() && seen.unreadFields().isEmpty()) {
            finished(document, seen, 0, context.events());
        } else {
            // How far the workers had read ahead differs from run to run, so the needed chunks are read again. One more
            // shows a rename in their last record.
            try (DocumentReader again = new DocumentReader(this, document, context)) {
                again.skim(chunks + 1);
                if (again.lacksField()) {
                    again.skim(Long.MAX_VALUE);
                }
            }
        }
        for (int next = documents.indexOf(document) + 1; next < documents.size() && !absent.isEmpty(); next++) {
            try (DocumentReader later = new DocumentReader(this, documents.get(next), context)) {
                later.skim(Long.MAX_VALUE);
            }
        }
        if (finished < documents.size() && metRecord) {
            report(context.events());
        }
    }

    /** Returns the error for a column that this document seems to have under another name. */
    private Optional<String> renamedIn(SourceDocument document, List<String> missing, Set<String> others) {
        return missing.stream()
                .filter(path -> others.stream().anyMatch(other -> Wording.isMisspelling(path, other))
                        || missing.size() == options.columns().size()
                        || (options.reportOtherFields() && (isReplaced(path, others) || hasOwnName(path, others))))
                .findFirst()
                .map(path -> lacks(document.name(), path, others));
    }

    private Optional<String> renamedWithin(SourceDocument document, ColumnExtractor tree, long records) {
        return tree.replacedFields(records).entrySet().stream()
                .filter(fields -> options.reportOtherFields())
                .findFirst()
                .map(fields -> "One part of " + document.name() + " has the field " + Wording.quote(fields.getKey())
                        + ", and the rest has " + Wording.quote(fields.getValue()) + " in its place."
                        + " Add a column for that too, or turn off \"reportOtherFields\".");
    }

    private boolean isReplaced(String path, Set<String> others) {
        return firstWithRecords != null && !optional.contains(path) && !unread.containsAll(others);
    }

    /** After "Treat as Rename", a column's name is what older documents call its field. */
    private boolean hasOwnName(String path, Set<String> others) {
        return options.columns().stream()
                .filter(column -> column.path().toString().equals(path))
                .map(column -> ColumnNames.key(column.name()))
                .anyMatch(name -> others.stream().map(ColumnNames::key).anyMatch(name::equals));
    }

    /**
     * Returns the error for a column that this document is the first to have, in place of a field that all earlier ones
     * had. Documents are read in parallel, so the outcome must not depend on which name is met first.
     */
    private Optional<String> renamedInEarlierDocuments(List<String> missing, Set<String> others) {
        String first = firstWithRecords;
        List<String> gone =
                alwaysUnread.stream().filter(field -> !others.contains(field)).toList();
        if (first == null || gone.isEmpty() || !options.reportOtherFields()) {
            return Optional.empty();
        }
        return absent.stream()
                .filter(path -> !missing.contains(path))
                .findFirst()
                .map(path -> lacks(first, path, gone));
    }

    private static String lacks(String document, String path, Collection<String> others) {
        return ColumnUnion.missing(document, path, others, " Check \"recordPath\" and \"columns\".")
                .getMessage();
    }

    private void report(Events events) {
        if (!metRecord) {
            events.warning("There is no record at " + Wording.quote(options.recordPath()) + ".");
            return;
        }
        if (!metExpandedList) {
            events.warning("No record has the list " + Wording.quote(options.expand()) + ". Check \"expand\".");
        }
        if (!absent.isEmpty()) {
            events.warning("No record has a field " + ColumnNames.listed(absent, " or ") + ".");
        }
        if (options.reportOtherFields() && !unread.isEmpty()) {
            events.warning("No column reads " + ColumnNames.listed(unread, ", ")
                    + ". Add what you need to the columns, or turn off \"reportOtherFields\".");
        }
    }
}
