package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Runs one data flow: plans it against the real data, moves the rows, and commits only if nothing has failed. */
public final class FlowRun {
    private final Step flow;
    private final StepPath path;
    private final FlowEnvironment environment;
    private final StepEvents events;
    private volatile boolean errorFired;

    public FlowRun(Step flow, StepPath path, FlowEnvironment environment) {
        this.flow = flow;
        this.path = path;
        this.environment = environment;
        this.events = (kind, source, message, detail) -> {
            if (kind == EventKind.ON_ERROR) {
                errorFired = true;
            }
            environment.events().fire(kind, source, message, detail);
        };
    }

    /** Returns whether the rows were committed. If not, an error has been fired, or this throws for Stop. */
    public boolean execute() {
        try (FlowParts parts = new FlowParts(environment, events, path)) {
            List<PlannedComponent> components = plan(parts);
            return !errorFired && moveAndCommit(components, parts);
        } catch (MillraceException e) {
            // Stop interrupts reads and writes, and what they then throw is no news.
            environment.cancellation().throwIfCancelled();
            events.from(e instanceof FlowFailure failure ? failure.source() : path)
                    .error(e.getMessage());
            return false;
        }
    }

    private List<PlannedComponent> plan(FlowParts parts) {
        ProblemList problems = new ProblemList();
        List<PlannedComponent> components = new FlowPlanner(
                        environment.configurer(), environment.scope(), problems, source -> refresh(source, parts))
                .plan(flow, path);
        environment.cancellation().throwIfCancelled();
        events.fireAll(problems.all());
        return components;
    }

    private static Record refresh(ConfiguredStep source, FlowParts parts) {
        return source.type()
                .call(() -> ((Source<Record>) source.plugin())
                        .refresh(source.settings().value(), parts.context(source.path())));
    }

    private boolean moveAndCommit(List<PlannedComponent> components, FlowParts parts) {
        FlowProgress progress = new FlowProgress(events, path, components);
        List<PlannedComponent> sources = components.stream()
                .filter(component -> component.plan() instanceof PlannedComponent.Reading)
                .toList();
        sources.forEach(FlowRun::requireColumns);
        parts.open(components);
        boolean moved = false;
        try {
            for (int i = 0; i < sources.size(); i++) {
                read(sources.get(i), parts, progress, new Share((double) i / sources.size(), 1.0 / sources.size()));
            }
            components.stream().filter(parts::keepsState).forEach(component -> finish(component, parts));
            moved = true;
        } finally {
            progress.report(moved ? 100 : RunEvent.Progress.UNKNOWN);
        }
        if (!errorFired) {
            parts.prepare();
        }
        environment.cancellation().throwIfCancelled();
        if (errorFired) {
            return false;
        }
        parts.commit();
        progress.reportEnds();
        return true;
    }

    /** What follows a source with no columns has not been checked, so it must not run. */
    private static void requireColumns(PlannedComponent source) {
        FlowFailure.running(source, () -> {
            if (!source.columnsKnown()) {
                throw new MillraceException("It has no columns. Declare them, or give it data that has some.");
            }
        });
    }

    /** A part of the whole flow's work, for its percentage. */
    private record Share(double start, double size) {
        Share part(int index, int count) {
            return new Share(start + size * index / count, size / count);
        }

        int percent(OptionalDouble done) {
            return done.isEmpty()
                    ? RunEvent.Progress.UNKNOWN
                    : (int) Math.min(99, 100 * (start + size * done.getAsDouble()));
        }
    }

    private void read(PlannedComponent source, FlowParts parts, FlowProgress progress, Share share) {
        if (!(source.plan() instanceof PlannedComponent.Reading reading)) {
            return;
        }
        SourcePlan plan = reading.source();
        List<Split> splits = FlowFailure.calling(source, () -> plan.splits(parts.context(source)));
        for (int i = 0; i < splits.size(); i++) {
            environment.cancellation().throwIfCancelled();
            Split split = splits.get(i);
            Share part = share.part(i, splits.size());
            FlowFailure.running(source, () -> {
                try (SplitReader reader = split.open(parts.context(source))) {
                    new SplitRun(environment, parts, source, reader)
                            .run(() -> progress.report(part.percent(reader.progress())));
                }
            });
        }
    }

    /** Lets a stateful component emit what it has held back, writing each batch as it comes. */
    private void finish(PlannedComponent component, FlowParts parts) {
        Chunk chunk = new Chunk(0, origin -> "");
        Emitter entrance = new Lane(parts, new Sequencer(1)).entrance(component, chunk);
        try {
            component
                    .type()
                    .run(() -> parts.statefulWorker(component).finish((output, batch) -> {
                        environment.cancellation().throwIfCancelled();
                        entrance.emit(output, batch);
                        chunk.flush();
                    }));
        } catch (MillraceException e) {
            chunk.fail(component.path(), e, OptionalLong.empty());
        }
        chunk.flush();
    }
}
