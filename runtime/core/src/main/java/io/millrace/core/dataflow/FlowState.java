package io.millrace.core.dataflow;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.flow.Worker;
import io.millrace.api.flow.WriterContext;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.commit.UnresolvedCommitException;
import io.millrace.core.dataflow.memory.FlowResources;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.StepPath;
import io.millrace.core.staging.StagingArea;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * The state that all threads of one running data flow share: its writers, gatherers, ordered workers and memory. It
 * opens, commits and closes them.
 */
public final class FlowState implements AutoCloseable {
    private static final int MEGABYTE = 1_000_000;

    private final FlowEnvironment environment;
    private final StepEvents events;
    private final StepPath flow;
    private final FlowVariables variables;
    private final FlowResources resources;
    private final DestinationGroup regular;
    private final DestinationGroup keptOnFailure;
    private final Map<PlannedComponent, Worker> orderedWorkers = new HashMap<>();
    private final Map<PlannedComponent, GathererState> gathererStates = new ConcurrentHashMap<>();
    private final AtomicLong chunks = new AtomicLong();
    private final AtomicLong splits = new AtomicLong();
    private final Set<PlannedComponent> receivers = new HashSet<>();
    private final IdentityHashMap<PlannedComponent.OutputPort, Consumer<byte[]>> taps = new IdentityHashMap<>();

    private List<FileSet> inputs = List.of();

    public FlowState(FlowEnvironment environment, StepEvents events, StepPath flow, FlowVariables variables) {
        this.environment = environment;
        this.events = events;
        this.flow = flow;
        this.variables = variables;
        this.resources = new FlowResources(environment.tuning().memory());
        this.regular =
                new DestinationGroup(new StagingArea(environment.transaction().lockOwner()));
        this.keptOnFailure =
                new DestinationGroup(new StagingArea(environment.transaction().lockOwner()));
    }

    FlowTuning tuning() {
        return environment.tuning();
    }

    FlowProbe probe() {
        return environment.probe();
    }

    long nextChunkNumber() {
        return chunks.getAndIncrement();
    }

    long nextSplitNumber() {
        return splits.getAndIncrement();
    }

    void numberSplitsFrom(long number) {
        splits.set(number);
    }

    VariableScope variables() {
        return variables.atStart();
    }

    void tap(PlannedComponent.OutputPort port, Consumer<byte[]> outlet) {
        taps.put(port, outlet);
    }

    /** Returns the consumer that sends an output's rows to components in another process, if there is one. */
    Optional<Consumer<byte[]>> tapOn(PlannedComponent.OutputPort port) {
        return Optional.ofNullable(taps.get(port));
    }

    void deliverOnlyTo(List<PlannedComponent> components) {
        receivers.retainAll(components);
    }

    boolean runsHere(PlannedComponent component) {
        return receivers.contains(component);
    }

    WriterContext context(PlannedComponent component) {
        return new ComponentContext(
                events.from(component.path()),
                flow,
                component.path(),
                environment,
                resources,
                variables,
                groupOf(component).staging(),
                component.options().keepOnFailure());
    }

    /** Returns the context for a source that is not planned yet. */
    public WriterContext context(StepPath source) {
        return new ComponentContext(
                events.from(source), flow, source, environment, resources, variables, regular.staging(), false);
    }

    private DestinationGroup groupOf(PlannedComponent component) {
        return component.options().keepOnFailure() ? keptOnFailure : regular;
    }

    /** Opens every destination and makes the gatherers and ordered workers, before any row moves. */
    public void open(List<PlannedComponent> components) {
        receivers.addAll(components);
        components.forEach(component -> FlowFailureException.runAs(component, () -> {
            if (component.plan() instanceof PlannedComponent.AsDestination plan) {
                groupOf(component).add(component, SinglePartWriter.openWriter(plan.destination(), context(component)));
            } else if (component.plan() instanceof PlannedComponent.AsTransformation plan) {
                start(component, plan.transformation());
            }
        }));
    }

    private void start(PlannedComponent component, TransformationPlan plan) {
        if (plan.shape() == Shape.GATHERING) {
            gathererStates.put(
                    component, new GathererState(component, plan.newGatherer(context(component)), resources));
        } else if (plan.shape() == Shape.ORDERED) {
            orderedWorkers.put(component, plan.newWorker(context(component)));
        }
    }

    /** Locks databases first, and then files in the order of their paths, so that two flows cannot deadlock. */
    public void acquireLocks(List<PlannedComponent> components) {
        inputs = components.stream()
                .flatMap(component ->
                        FlowFailureException.callAs(component, component.configured()::inputFiles).stream())
                .toList();
        Map<Path, PlannedComponent> files = new TreeMap<>(Comparator.comparing(Path::toString));
        components.forEach(
                component -> component.configured().outputFiles().forEach(file -> files.put(file, component)));
        environment.transaction().willUse(inputs, List.copyOf(files.keySet()));
        if (!files.isEmpty()) {
            environment.transaction().lockDatabases();
        }
        files.forEach((file, component) -> FlowFailureException.runAs(component, () -> {
            StagingArea staging = groupOf(component).staging();
            if (component.plan() instanceof PlannedComponent.AsDestination plan
                    && plan.destination()
                            .partFiles()
                            .filter(parts -> parts.folder().path().equals(file))
                            .isPresent()) {
                staging.lockFolder(file);
            } else {
                staging.lock(file);
            }
        }));
    }

    Worker orderedWorker(PlannedComponent component) {
        return Objects.requireNonNull(orderedWorkers.get(component));
    }

    /**
     * Returns a gatherer's state. Throws {@link CancellationException} for an abandoned thread that calls after the
     * flow has ended.
     */
    GathererState gathererState(PlannedComponent component) {
        GathererState state = gathererStates.get(component);
        if (state == null) {
            throw new CancellationException();
        }
        return state;
    }

    /** Closes a gatherer as soon as it has emitted its rows, to free its memory for later stages. */
    void closeGatherer(PlannedComponent component) {
        GathererState state = gathererStates.remove(component);
        if (state != null) {
            warnOnFailure(component.path(), () -> component.type().run(state.gatherer()::close));
        }
    }

    void write(PlannedComponent destination, Object piece, LongFunction<String> places) {
        if (groupOf(destination).writesDirectly(destination) && !isAlreadyCommitted(destination)) {
            environment.task().beginSideEffect(Wording.quote(destination.path().name()) + " has taken rows");
        }
        groupOf(destination).write(destination, piece, places);
    }

    public void prepare() {
        regular.prepare();
    }

    void prepare(PlannedComponent destination) {
        groupOf(destination).prepare(destination);
    }

    static boolean isAlreadyCommitted(PlannedComponent component) {
        return component.plan() instanceof PlannedComponent.AsDestination writing
                && writing.destination() instanceof CommittedDestination;
    }

    /** Returns whether a component is a destination that would hold rows twice if the flow ran again. */
    boolean addsRows(PlannedComponent component) {
        String name = component.path().name();
        DestinationGroup group = groupOf(component);
        return component.plan() instanceof PlannedComponent.AsDestination
                && !component.type().isSelfContained()
                && !isAlreadyCommitted(component)
                && !group.isRepeatable(name)
                && group.stagedOutputs(inputs).stream()
                        .noneMatch(output ->
                                output.repeatable() && output.components().contains(name));
    }

    /** Commits the flow. {@code rows} holds the row count of each destination, by name. */
    public void commit(Map<String, Long> rows) {
        keptOnFailure.prepare();
        StepCommit commit = environment.transaction().commit();
        variables.pendingValues().forEach(commit::addResult);
        try {
            commit.commit(
                    new FlowCommit(environment.transaction(), List.of(regular, keptOnFailure), inputs).parts(), rows);
        } catch (UnresolvedCommitException e) {
            throw e;
        } catch (MillraceException | CancellationException e) {
            if (e instanceof CancellationException || environment.cancellation().isCancelled()) {
                // A stopped flow reports no error, but the user must still learn which parts were committed.
                events.from(flow).warning("The commit was cut short." + commit.summary());
                throw e;
            }
            throw new FlowFailureException(
                    e instanceof FlowFailureException named ? named.source() : flow,
                    e.getMessage() + commit.summary(),
                    e);
        }
        environment.transaction().markCommitted();
        // Release the file locks now, since handlers of the flow's last events may need the files.
        List.of(regular, keptOnFailure).forEach(group -> warnOnFailure(flow, group.staging()::close));
    }

    /** Commits the destinations that keep their rows when the flow fails, unless one of them is what failed. */
    public void keepAfterFailure(StepPath failed, Runnable deliverHeldRows) {
        List<StepPath> kept = keptOnFailure.paths();
        if (kept.isEmpty() || kept.contains(failed)) {
            return;
        }
        try {
            deliverHeldRows.run();
            environment.transaction().rollBack();
            keptOnFailure.prepare();
            environment
                    .transaction()
                    .commit()
                    .commitAfterFailure(
                            new FlowCommit(environment.transaction(), List.of(keptOnFailure), inputs).parts());
            environment.transaction().markCommitted();
            keptOnFailure.staging().close();
            kept.forEach(destination ->
                    events.from(destination).information("Kept the rows that reached it before the failure."));
        } catch (MillraceException e) {
            events.from(flow)
                    .warning("The rows of the destinations with \"keepOnFailure\" could not be committed. "
                            + e.getMessage());
        }
    }

    /**
     * Closes everything, even if some of it fails. The flow's outcome is already decided, so a failure is only a
     * warning.
     */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        List.copyOf(gathererStates.keySet()).forEach(this::closeGatherer);
        orderedWorkers.forEach((component, worker) ->
                warnOnFailure(component.path(), () -> component.type().run(worker::close)));
        List.of(regular, keptOnFailure).forEach(group -> group.close(flow, this::warnOnFailure));
        environment.transaction().rollBack();
        long spilled = resources.close();
        if (spilled >= MEGABYTE) {
            events.from(flow)
                    .information(String.format(Locale.ROOT, "Used %,d MB of temporary files.", spilled / MEGABYTE));
        }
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
