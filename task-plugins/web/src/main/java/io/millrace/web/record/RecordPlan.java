package io.millrace.web.record;

import io.millrace.api.Events;
import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Reads the records of some documents as rows, and says at the end where they and the columns did not meet. */
final class RecordPlan implements SourcePlan {
    private final RecordOptions options;
    private final List<Document> documents;
    private final OnError onError;
    private final Schema schema;
    private final ColumnTree tree;
    private final Expansion expansion;
    private final AtomicInteger finished = new AtomicInteger();
    private volatile boolean metRecord;
    private volatile boolean metExpandedList;

    RecordPlan(RecordOptions options, List<Document> documents, OnError onError) {
        this.options = options;
        this.documents = documents;
        this.onError = onError;
        this.schema = options.schema();
        this.tree = new ColumnTree(options.columns());
        this.expansion = new Expansion(options.expand());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Split> splits(FlowContext context) {
        return documents.stream()
                .<Split>map(document -> run -> new DocumentReader(this, document, run))
                .toList();
    }

    RecordFormat.Reader read(Document document, InputStream content) throws IOException {
        return options.format()
                .read(document, content, FieldPath.parse(options.recordPath().strip()));
    }

    RowBuilder newRowBuilder(Document document) {
        return new RowBuilder(options, tree, onError, document.name());
    }

    void forEachRow(Node record, Consumer<Node> action) {
        if (!metExpandedList) {
            metRecord = true;
            if (expansion.isFoundIn(record)) {
                metExpandedList = true;
            }
        }
        expansion.forEachRow(record, action);
    }

    /** Notes that one more document has been read to its end. */
    void finished(Events events) {
        if (finished.incrementAndGet() < documents.size()) {
            return;
        }
        if (!metRecord) {
            events.warning("There is no record at " + Wording.quote(options.recordPath()) + ".");
            return;
        }
        if (tree.metNoColumn()) {
            events.error(tree.absentColumns().orElseThrow() + " Check \"recordPath\" and the columns.");
            return;
        }
        if (!metExpandedList) {
            events.warning("No record has the list " + Wording.quote(options.expand()) + ". Check \"expand\".");
        }
        tree.absentColumns().ifPresent(events::warning);
        if (options.reportOtherFields()) {
            tree.unreadFields().ifPresent(events::warning);
        }
    }
}
