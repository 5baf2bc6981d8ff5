package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Gatherer;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.flow.Worker;
import io.millrace.core.dataflow.memory.LargeClaim;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.StepPath;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/**
 * Runs the stages of a data flow one after another, each on all cores. A stage starts at a source, a spool or a
 * component that has buffered its rows, and ends at destinations and gatherers.
 */
public final class StageScheduler {
    private final FlowEnvironment environment;
    private final FlowState parts;
    private final FlowProgress progress;
    private final List<PlannedComponent> components;
    private final Set<PlannedComponent> ended = new HashSet<>();

    /** The components must be in topological order. */
    public StageScheduler(
            FlowEnvironment environment, FlowState parts, FlowProgress progress, List<PlannedComponent> components) {
        this.environment = environment;
        this.parts = parts;
        this.progress = progress;
        this.components = components;
    }

    public void run() {
        List<PlannedComponent> sources = sourcesInOrder().stream()
                .filter(source -> !ended.contains(source))
                .toList();
        for (int i = 0; i < sources.size(); i++) {
            PlannedComponent source = sources.get(i);
            if (source.plan() instanceof PlannedComponent.AsSource reading) {
                double start = i;
                read(
                        source,
                        FlowFailureException.callAs(
                                source, () -> parts.probe().splitsOf(reading.source(), parts.context(source))),
                        done -> (start + done) / sources.size());
            }
            ended.add(source);
            advanceAll();
        }
    }

    /**
     * After a failure, finishes the components that lead only to {@code keepOnFailure} destinations, since they may
     * have buffered rows.
     */
    public void finishKeptBranches(StepPath failed) {
        Set<PlannedComponent> serving = upstreamOfKeptDestinations(failed);
        components.stream().filter(component -> !serving.contains(component)).forEach(ended::add);
        advanceAll();
        run();
    }

    Set<PlannedComponent> upstreamOfKeptDestinations(StepPath failed) {
        Set<PlannedComponent> serving = new HashSet<>();
        for (int i = components.size() - 1; i >= 0; i--) {
            PlannedComponent component = components.get(i);
            List<PlannedComponent> targets = component.targets();
            if (component.options().keepOnFailure() || (!targets.isEmpty() && serving.containsAll(targets))) {
                serving.add(component);
            }
        }
        components.stream()
                .filter(component -> component.path().equals(failed))
                .forEach(component -> removeWithFeeders(component, serving));
        return serving;
    }

    /** Removes the failed component and everything upstream of it, since it must get no more rows. */
    private static void removeWithFeeders(PlannedComponent component, Set<PlannedComponent> serving) {
        if (serving.remove(component)) {
            component.upstreamComponents().forEach(feeder -> removeWithFeeders(feeder, serving));
        }
    }

    private void advanceAll() {
        components.stream().filter(component -> !ended.contains(component)).forEach(this::advance);
    }

    /**
     * Orders the sources so that, where the graph allows, each gatherer gets its inputs in the order it reads them and
     * needs no spool.
     */
    List<PlannedComponent> sourcesInOrder() {
        Set<PlannedComponent> visited = new LinkedHashSet<>();
        components.stream()
                .filter(component -> component.targets().isEmpty())
                .sorted(Comparator.comparing(component -> !isBehindGatherer(component, new HashSet<>())))
                .forEach(end -> visit(end, visited));
        return visited.stream()
                .filter(component -> component.plan() instanceof PlannedComponent.AsSource)
                .toList();
    }

    private static boolean isBehindGatherer(PlannedComponent component, Set<PlannedComponent> seen) {
        return seen.add(component)
                && (component.inputOrder().size() > 1
                        || component.upstreamComponents().stream().anyMatch(feeder -> isBehindGatherer(feeder, seen)));
    }

    private static void visit(PlannedComponent component, Set<PlannedComponent> visited) {
        if (visited.add(component)) {
            component.upstreamComponents().forEach(feeder -> visit(feeder, visited));
        }
    }

    /** Ends the inputs of a component whose upstream components have ended, and finishes it once all have. */
    private void advance(PlannedComponent component) {
        if (component.hasShape(Shape.GATHERING)) {
            advance(component, parts.gathererState(component));
        } else if (!component.inputOrder().isEmpty() && hasEnded(component, 0)) {
            if (component.hasShape(Shape.ORDERED)) {
                finishOrdered(component);
            }
            ended.add(component);
        }
    }

    private boolean hasEnded(PlannedComponent component, int input) {
        return component.upstream(input).filter(ended::contains).isPresent();
    }

    private void advance(PlannedComponent component, GathererState state) {
        for (OptionalInt due = state.currentInput(); due.isPresent(); due = state.currentInput()) {
            replaySpool(component);
            if (!hasEnded(component, due.getAsInt())) {
                return;
            }
            endInput(component);
        }
        finishGatherer(component);
    }

    /** Passes a gatherer the spooled rows of its current input, which arrived before it was ready for them. */
    void replaySpool(PlannedComponent component) {
        GathererState state = parts.gathererState(component);
        int input = state.currentInput().orElseThrow();
        state.takeSpool(input).ifPresent(spool -> {
            feed(
                    component,
                    spool.replayInto(new PlannedComponent.InputPort(component, input)),
                    StagePlan.after(component, false, parts));
            spool.close();
        });
    }

    void feed(PlannedComponent component, ChunkSource feed) {
        feed(component, feed, StagePlan.NONE);
    }

    private void feed(PlannedComponent component, ChunkSource feed, StagePlan stage) {
        new SplitRun(environment, parts, component, feed, stage).run(() -> progress.report(RunEvent.Progress.UNKNOWN));
    }

    void endInput(PlannedComponent component) {
        GathererState state = parts.gathererState(component);
        int input = state.currentInput().orElseThrow();
        finishAll(component, state.endInput());
        FlowFailureException.runAs(component, () -> state.gatherer().endOfInput(input));
    }

    void finishGatherer(PlannedComponent component) {
        read(
                component,
                FlowFailureException.callAs(
                        component, parts.gathererState(component).gatherer()::finish),
                done -> Double.NaN);
        ended.add(component);
        parts.closeGatherer(component);
    }

    /** Returns a task whose large allocations count for this thread's flow, on whichever thread it runs. */
    @SuppressWarnings("try")
    private static FutureTask<?> forThisFlow(Runnable work) {
        LargeClaim claim = LargeClaim.ofThisThread();
        return new FutureTask<>(() -> {
            try (LargeClaim.Binding unused = claim == null ? null : claim.bind(valueBytes -> {})) {
                work.run();
                return true;
            }
        });
    }

    private void finishAll(PlannedComponent component, List<Gatherer.Collector> collectors) {
        List<FutureTask<?>> tasks = collectors.stream()
                .<FutureTask<?>>map(
                        collector -> forThisFlow(() -> FlowFailureException.runAs(component, collector::finish)))
                .toList();
        tasks.forEach(environment.threads()::execute);
        try {
            for (FutureTask<?> task : tasks) {
                task.get();
            }
        } catch (InterruptedException e) {
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            tasks.forEach(task -> task.cancel(true));
        }
    }

    /**
     * Reads splits and sends their rows downstream. {@code share} maps the fraction done of these splits to that of the
     * whole flow, or to NaN.
     */
    void read(PlannedComponent component, List<Split> splits, Function<Double, Double> share) {
        boolean needsMore = true;
        for (int i = 0; needsMore && i < splits.size() && !parts.probe().isLimitReached(component.path()); i++) {
            environment.cancellation().throwIfCancelled();
            int index = i;
            needsMore = FlowFailureException.callAs(component, () -> {
                try (SplitReader reader = splits.get(index).open(parts.context(component))) {
                    StagePlan stage = StagePlan.after(component, reader.mayEndEarly(), parts);
                    ChunkSource chunks = ChunkSource.of(reader, component);
                    OptionalLong needed = new SplitRun(environment, parts, component, chunks, stage).run(() -> {
                        OptionalDouble done = reader.progress();
                        progress.reportFraction(share.apply((index + done.orElse(Double.NaN)) / splits.size()));
                    });
                    if (needed.isPresent()) {
                        reader.endEarly(needed.getAsLong());
                    }
                    return needed.isEmpty();
                }
            });
        }
    }

    /** Lets an ordered worker emit its buffered rows. */
    void finishOrdered(PlannedComponent component) {
        Worker worker = parts.orderedWorker(component);
        if (StagePlan.mayFinishAhead(component, parts)) {
            finishAhead(component, worker);
        } else {
            finishOnThisThread(component, worker);
        }
    }

    private void finishAhead(PlannedComponent component, Worker worker) {
        FinalRows rows = new FinalRows(component, parts.tuning().chunkBytes());
        FutureTask<?> producer = forThisFlow(() -> rows.produce(worker));
        CountDownLatch working = new CountDownLatch(1);
        environment.threads().execute(() -> {
            producer.run();
            working.countDown();
        });
        try {
            feed(component, rows, StagePlan.after(component, false, parts));
        } finally {
            rows.abandon();
            producer.cancel(true);
            SplitRun.awaitStragglers(working);
        }
    }

    /** Writes each batch as it comes. */
    private void finishOnThisThread(PlannedComponent component, Worker worker) {
        ChunkState chunk = new ChunkState(parts.nextSplitNumber(), 0, parts.nextChunkNumber(), origin -> "");
        try (WorkerPipeline pipeline = new WorkerPipeline(parts, new ChunkSequencer(1, 0), StagePlan.NONE)) {
            Emitter entrance = pipeline.rootEmitter(component, chunk, () -> {
                environment.cancellation().throwIfCancelled();
                chunk.flush();
            });
            ComponentTimer.charge(component, () -> component.type().run(() -> worker.finish(entrance)));
        } catch (MillraceException e) {
            chunk.fail(component.path(), e, OptionalLong.empty());
        }
        chunk.flush();
    }
}
