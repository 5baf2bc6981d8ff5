package io.millrace.core.run;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.setting.Assignment;
import io.millrace.api.task.Enumerator;
import io.millrace.core.checkpoint.LoopCheckpoint;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.Variable;
import io.millrace.core.plugin.CoreTypes;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.run.concurrent.TaskGroup;
import io.millrace.core.variable.SystemVariables;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs the passes of a For Loop or Foreach container, in sequence or in parallel, and skips those that finished before
 * a retry or resume.
 */
final class LoopRunner {
    private static final int MAX_LISTED_FAILURES = 50;
    private static final long PROGRESS_NANOS = 100_000_000;
    private static final int PASSES_ALWAYS_REPORTED = 100;

    private final StepAttempt attempt;
    private final StepRun run;
    private final TaskOptions options;
    private final NavigableMap<Long, String> firstFailed = new TreeMap<>();
    private long started;
    private long failed;
    private long lastProgress;
    private boolean cancelled;

    private record PassResult(long number, String label, boolean finished, boolean failed, ErrorCounter errors) {}

    LoopRunner(StepAttempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.options = attempt.options();
    }

    Outcome runFor(CoreTypes.ForLoopSettings settings) {
        assign(new StepVariables(attempt), settings.init());
        for (skipFinished(); mayContinue() && run.scope().test(settings.test().text()); skipFinished()) {
            long number = countPass(0);
            StepCheckpoint checkpoint = run.checkpoint().pass(number, "pass " + number, run.scope());
            PassResult end = runPass(number, "pass " + number, run.scope(), checkpoint);
            recordResult(end);
            if (!cancelled && mayContinue()) {
                assign(new StepVariables(attempt, run.scope(), checkpoint), settings.assign());
                finishIfSucceeded(end, checkpoint);
            }
            checkpoint.end(false);
        }
        return finish();
    }

    /** Steps over the passes that an earlier run has finished, if they come next. */
    private void skipFinished() {
        long skipped = run.checkpoint().restorePasses(started + 1, run);
        if (skipped > 0) {
            run.publish(
                    EventKind.ON_INFORMATION,
                    (skipped == 1
                                    ? String.format(Locale.ROOT, "Skipped pass %,d", started + 1)
                                    : String.format(
                                            Locale.ROOT, "Skipped passes %,d to %,d", started + 1, started + skipped))
                            + ", which finished in " + run.checkpoint().describePreviousRun() + ".");
            started += skipped;
        }
    }

    private static void finishIfSucceeded(PassResult end, StepCheckpoint checkpoint) {
        if (end.finished() && !end.failed()) {
            checkpoint.finish(false);
        }
    }

    private static void assign(StepVariables variables, Assignment assignment) {
        if (!assignment.text().isBlank()) {
            variables.assign(assignment);
        }
    }

    /** Runs a Foreach. In a resume, the stored list comes first, and then the files that have arrived since. */
    Outcome runForeach(ConfiguredStep loop) {
        Optional<FileSet> files = loop
                .type()
                .call(() -> loop.plugin().inputFiles(loop.settings().value()))
                .stream()
                .findFirst();
        files.ifPresent(set -> TaskFiles.deferredAround(run).ifPresent(deferred -> deferred.requireUntouched(set)));
        run.setListedFiles(files);
        LoopCheckpoint list = new LoopCheckpoint(run.checkpoint(), files);
        Optional<List<Enumerator.Pass>> earlier = list.storedPasses();
        List<Enumerator.Pass> listed = new CopyOnWriteArrayList<>();
        if (earlier.isEmpty() || list.acceptsNewFiles()) {
            Outcome listing = attempt.runSupervised(session -> {
                earlier.ifPresent(kept -> session.suppressNonErrors());
                listed.addAll(loop.type()
                        .call(() -> ((Enumerator<Record>) loop.plugin())
                                .list(loop.settings().value(), session)));
                return Outcome.SUCCESS;
            });
            if (listing != Outcome.SUCCESS) {
                return listing;
            }
        }
        if (earlier.isEmpty()) {
            list.store(List.copyOf(listed));
        }
        runPasses(earlier.orElse(listed), list);
        if (earlier.isPresent() && !listed.isEmpty() && mayContinue()) {
            runNewFiles(earlier.get(), list.newFiles(listed), list);
        }
        list.end();
        return finish();
    }

    private void runNewFiles(List<Enumerator.Pass> kept, List<Enumerator.Pass> arrived, LoopCheckpoint list) {
        if (!arrived.isEmpty()) {
            List<Enumerator.Pass> all = new ArrayList<>(kept);
            all.addAll(arrived);
            list.extend(all, arrived);
            run.publish(
                    EventKind.ON_INFORMATION,
                    "Taking " + Wording.count(arrived.size(), "file") + " that came after the list was made.");
            runPasses(all, list);
        }
    }

    /** Skips a pass whose file is gone, and records the pass as finished. */
    private void skipPass(long number, Enumerator.Pass pass, Path gone, LoopCheckpoint list) {
        attempt.from(run.path())
                .warning("Skipped " + pass.label() + ": " + gone + " is gone, and its pass had committed nothing.");
        list.skip(gone);
        run.checkpoint().pass(number, "", run.scope()).finish(false);
    }

    private void runPasses(List<Enumerator.Pass> passes, LoopCheckpoint list) {
        TaskGroup<PassResult> group = new TaskGroup<>(attempt.services().threads());
        try {
            while (true) {
                while (group.running() == options.parallelPasses() || group.hasResult()) {
                    recordResult(group.awaitNext());
                }
                skipFinished();
                if (started == passes.size() || !mayContinue()) {
                    break;
                }
                Enumerator.Pass pass = passes.get(Math.toIntExact(started));
                long number = countPass(passes.size());
                Optional<Path> gone = list.missingFile(number, pass);
                if (gone.isPresent() && !list.hasCommitted(number)) {
                    skipPass(number, pass, gone.get(), list);
                } else {
                    list.rerun(pass);
                    group.start(() -> runPass(number, pass, list, gone.isPresent()), options.parallelPasses() == 1);
                }
            }
        } finally {
            while (group.running() > 0) {
                recordResult(group.awaitNext());
            }
        }
    }

    /**
     * Gives each pass fresh copies of the loop's own variables. Outer variables that receive the item are copied too if
     * passes run in parallel; otherwise they keep the last item after the loop.
     */
    private VariableScope scopeFor(Enumerator.Pass pass) {
        List<VariableCell> own = new ArrayList<>(run.step().variables().stream()
                .map(Variable::fullName)
                .map(run.scope()::require)
                .toList());
        if (options.parallelPasses() > 1) {
            pass.variables().keySet().forEach(name -> own.add(run.scope().require(name)));
        }
        return run.scope().withOwnCopies(own);
    }

    private boolean mayContinue() {
        cancelled |= attempt.stop().isCancelled();
        return !cancelled && (options.continueOnFailure() || !attempt.hasTooManyErrors());
    }

    /** Counts a new pass and returns its number. A long, quick loop reports progress only at intervals. */
    private long countPass(int total) {
        long number = ++started;
        if (number <= PASSES_ALWAYS_REPORTED || number == total || System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            attempt.fire(
                    EventKind.ON_PROGRESS,
                    run.path(),
                    total == 0
                            ? String.format(Locale.ROOT, "pass %,d", number)
                            : String.format(Locale.ROOT, "pass %,d of %,d", number, total),
                    new RunEvent.Progress(
                            total == 0 ? RunEvent.Progress.UNKNOWN : (int) (100 * (number - 1) / total), List.of()));
        }
        return number;
    }

    /**
     * Runs a Foreach pass. An item that does not fit its variable fails only this pass. A file that reuses an earlier
     * file's name gets its own start time and id, or its output would replace the earlier file's.
     */
    private PassResult runPass(long number, Enumerator.Pass pass, LoopCheckpoint list, boolean isGone) {
        boolean reusesName = list.reusesName(number, pass);
        VariableScope scope;
        StepCheckpoint checkpoint;
        try {
            scope = reusesName ? SystemVariables.withNewStart(scopeFor(pass)) : scopeFor(pass);
            checkpoint =
                    run.checkpoint().pass(number, attempt.services().secrets().mask(pass.label()), scope);
            if (reusesName) {
                checkpoint.begin();
            }
            pass.variables().forEach(new StepVariables(attempt, scope, checkpoint)::set);
        } catch (MillraceException e) {
            attempt.error("For " + pass.label() + ": " + e.getMessage());
            return new PassResult(number, pass.label(), true, true, new ErrorCounter());
        }
        PassResult end = runPass(number, pass.label(), scope, checkpoint);
        if (isGone && end.failed()) {
            list.nameOf(number)
                    .ifPresent(name -> attempt.from(run.path())
                            .warning(pass.label()
                                    + " is gone, and its pass had committed something."
                                    + " Put the file back, or skip the pass with --assume-done "
                                    + Wording.quote(name) + "."));
        }
        finishIfSucceeded(end, checkpoint);
        checkpoint.end(false);
        return end;
    }

    private PassResult runPass(long number, String label, VariableScope scope, StepCheckpoint checkpoint) {
        ErrorCounter errors = new ErrorCounter();
        String shown = attempt.services().secrets().mask(label);
        checkpoint.beginPass();
        ExecutionPath executionPath = new ExecutionPath(
                run.executionPath(),
                ExecutionPath.Kind.PASS,
                shown,
                run.executionPath().isInCalledPackage());
        StepFrame frame = new StepFrame(
                run.frame().running(),
                run,
                SystemVariables.forPass(scope, number),
                executionPath,
                errors,
                attempt.stop());
        AtomicBoolean constraintFailed = new AtomicBoolean();
        boolean finished = attempt.runChildren(frame, checkpoint, message -> {
            constraintFailed.set(true);
            attempt.error(message);
        });
        return new PassResult(number, shown, finished, constraintFailed.get() || errors.count() > 0, errors);
    }

    private void recordResult(PassResult end) {
        cancelled |= !end.finished();
        end.errors().propagateTo(run.errors(), null);
        if (end.failed()) {
            failed++;
            firstFailed.put(end.number(), end.label());
            if (firstFailed.size() > MAX_LISTED_FAILURES) {
                firstFailed.pollLastEntry();
            }
        }
    }

    private Outcome finish() {
        if (cancelled) {
            return Outcome.CANCELLED;
        }
        if (started > 0) {
            attempt.from(run.path())
                    .progress(100, started == 1 ? "1 pass" : String.format(Locale.ROOT, "%,d passes", started));
        }
        if (failed == 0 || !options.continueOnFailure()) {
            return Outcome.SUCCESS;
        }
        attempt.error(String.format(Locale.ROOT, "%,d of %,d passes failed: ", failed, started)
                + String.join(", ", firstFailed.values())
                + (failed > MAX_LISTED_FAILURES
                        ? " and " + Wording.count(failed - MAX_LISTED_FAILURES, "other") + "."
                        : "."));
        return Outcome.FAILURE;
    }
}
