package io.millrace.core.dataflow;

import io.millrace.api.Wording;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.StepPath;
import java.util.ArrayList;
import java.util.List;

/** Tells how many rows have gone where. */
record FlowProgress(StepEvents events, StepPath flow, List<PlannedComponent> components) {
    void report(int percent) {
        List<RunEvent.RowCount> counts = new ArrayList<>();
        long read = 0;
        for (PlannedComponent component : components) {
            for (PlannedComponent.Port port : component.ports()) {
                long rows = port.rows().sum();
                counts.add(new RunEvent.RowCount(
                        component.path().name(), port.output().name(), rows));
                read += component.plan() instanceof PlannedComponent.Reading ? rows : 0;
            }
        }
        events.fire(EventKind.ON_PROGRESS, flow, Wording.count(read, "row"), new RunEvent.Progress(percent, counts));
    }

    /** Accounts for every row that reached an end of the flow, once it has committed. */
    void reportEnds() {
        for (PlannedComponent component : components) {
            for (PlannedComponent.Port port : component.ports()) {
                String rows = Wording.count(port.rows().sum(), "row");
                if (port.targets().isEmpty() && port.rows().sum() > 0) {
                    events.from(component.path())
                            .information("Dropped " + rows + ": nothing is connected to "
                                    + Wording.quote(port.output().name()) + ".");
                }
                port.targets().stream()
                        .filter(target -> target.plan() instanceof PlannedComponent.Writing)
                        .forEach(target -> events.from(target.path()).information("Wrote " + rows + "."));
            }
        }
    }
}
