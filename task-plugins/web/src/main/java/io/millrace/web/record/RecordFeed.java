package io.millrace.web.record;

import io.millrace.api.Events;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.SourcePlan;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a source learns when its data flow starts, kept for the planning that follows. */
public final class RecordFeed {
    private List<Document> documents = List.of();
    private @Nullable RecordOptions settled;

    /** Settles what the options leave open. Columns are found in all records, so that a late field is not lost. */
    public void refresh(RecordOptions options, List<Document> found, Events events) {
        RecordLayout layout = RecordLayout.find(options, found, Long.MAX_VALUE);
        layout.assumptions().forEach(events::information);
        layout.doubts().forEach(events::warning);
        documents = found;
        settled = layout.options();
    }

    /** Plans from what was settled or, outside a run, from the options alone. */
    public SourcePlan plan(RecordOptions options, PlanContext context) {
        return new RecordPlan(Objects.requireNonNullElse(settled, options), documents, context.onError());
    }
}
