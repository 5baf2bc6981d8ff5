package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.Worker;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.OutputFile;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.StepPath;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.staging.Staging;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;

/** What exists once for a running data flow, whatever the number of threads: writers, staged files and stateful workers. */
final class FlowParts implements AutoCloseable {
    private final FlowEnvironment environment;
    private final StepEvents events;
    private final StepPath flow;
    private final Staging staging;
    private final Map<PlannedComponent, DestinationPlan.Writer<Object>> writers = new LinkedHashMap<>();
    private final Map<PlannedComponent, Worker> statefulWorkers = new HashMap<>();

    FlowParts(FlowEnvironment environment, StepEvents events, StepPath flow) {
        this.environment = environment;
        this.events = events;
        this.flow = flow;
        this.staging = new Staging(file ->
                events.from(flow).information("Waiting for another run or task to finish writing " + file + "."));
    }

    FlowTuning tuning() {
        return environment.tuning();
    }

    WriterContext context(PlannedComponent component) {
        return context(component.path());
    }

    WriterContext context(StepPath component) {
        return new ComponentContext(events.from(component), environment.cancellation(), tuning().chunkBytes(), staging);
    }

    /** Opens every destination and makes the stateful workers, before any row moves. */
    void open(List<PlannedComponent> components) {
        takeFiles(components);
        for (PlannedComponent component : components) {
            if (component.plan() instanceof PlannedComponent.Writing plan) {
                writers.put(
                        component,
                        FlowFailure.calling(component, () -> plan.destination().open(context(component))));
            } else if (component.plan() instanceof PlannedComponent.Transforming plan
                    && plan.transformation().shape() != TransformationPlan.Shape.ROW_WISE) {
                statefulWorkers.put(
                        component,
                        FlowFailure.calling(
                                component, () -> plan.transformation().newWorker(context(component))));
            }
        }
    }

    /** In order of their paths, so that two flows which write the same files cannot wait for each other. */
    private void takeFiles(List<PlannedComponent> components) {
        Map<Path, PlannedComponent> files = new TreeMap<>();
        for (PlannedComponent component : components) {
            for (BoundSettings.Reference reference :
                    component.configured().settings().references()) {
                if (reference.value() instanceof OutputFile file) {
                    files.put(file.path(), component);
                }
            }
        }
        files.forEach((file, component) -> FlowFailure.running(component, () -> staging.take(file)));
    }

    boolean keepsState(PlannedComponent component) {
        return statefulWorkers.containsKey(component);
    }

    Worker statefulWorker(PlannedComponent component) {
        return Objects.requireNonNull(statefulWorkers.get(component));
    }

    void write(PlannedComponent destination, Object piece) {
        FlowFailure.running(
                destination,
                () -> Objects.requireNonNull(writers.get(destination)).write(piece));
    }

    void prepare() {
        writers.forEach((destination, writer) -> FlowFailure.running(destination, writer::prepare));
        staging.prepare();
    }

    /** Writers go first, as a database's commit is likelier to fail than a rename. */
    void commit() {
        List<String> done = new ArrayList<>();
        try {
            writers.forEach((destination, writer) -> {
                FlowFailure.running(destination, writer::commit);
                if (!writesFiles(destination)) {
                    done.add(destination.path().name());
                }
            });
            staging.commit(file -> done.add(file.toString()));
        } catch (MillraceException | CancellationException e) {
            String state = done.isEmpty()
                    ? " No destination was changed."
                    : " These already have their new rows, and the other destinations do not: "
                            + String.join(", ", done) + ".";
            if (e instanceof CancellationException || environment.cancellation().isCancelled()) {
                // A stopped flow reports no error, but what it has changed must still be told.
                events.from(flow).warning("The commit was cut short." + state);
                throw e;
            }
            throw new FlowFailure(e instanceof FlowFailure named ? named.source() : flow, e.getMessage() + state, e);
        }
    }

    private static boolean writesFiles(PlannedComponent destination) {
        return destination.configured().settings().references().stream()
                .anyMatch(reference -> reference.value() instanceof OutputFile);
    }

    /** Closes everything, whatever fails. By now the outcome is settled, so a failure is only a warning. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        writers.forEach((destination, writer) ->
                warnOnFailure(destination.path(), () -> destination.type().run(writer::close)));
        warnOnFailure(flow, staging::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void warnOnFailure(StepPath source, Runnable cleanUp) {
        try {
            cleanUp.run();
        } catch (RuntimeException e) {
            events.from(source).warning("Cleaning up failed. " + e.getMessage());
        }
    }
}
