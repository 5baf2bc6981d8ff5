package io.millrace.core.checkpoint;

import io.millrace.core.checkpoint.state.CheckpointState;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.commit.CommitLog;
import io.millrace.core.commit.InDoubtTask;
import io.millrace.core.configure.ResolvedPackage;
import io.millrace.core.model.StepPath;
import io.millrace.core.staging.StagedPath;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoint as one step execution or loop pass sees it: tells whether the step finished earlier, and records when
 * it finishes. A retry or resume walks the package in the same order, and so arrives at the same keys.
 * {@link StepVariableLog}, {@link StepInputs} and {@link StepOutputs} track the step's variables, inputs and outputs.
 */
public final class StepCheckpoint {
    private final Checkpoint checkpoint;
    private final @Nullable StepCheckpoint outer;
    private final List<String> key;
    private final CheckpointedStep subject;
    private final VariableScope scope;
    private final StepVariableLog variables = new StepVariableLog(this);
    private final StepInputs inputs = new StepInputs(this);
    private boolean inTransaction;
    private boolean inFailureBranch;
    private boolean inHandler;
    private boolean runsAfterFailure;
    private int passDepth;
    private @Nullable StepOutputs outputs;
    private List<String> from = List.of();
    private Map<Long, JournalEntry.PassesFinished> earlierPasses = Map.of();
    private volatile boolean childrenInTransaction;
    private volatile boolean retried;

    /** How far the step got in an earlier attempt or run. */
    public enum PreviousStatus {
        UNFINISHED,
        HANDLERS_DUE,
        FINISHED,
        /** The step failed, a handler absorbed the failure, and a data flow took over. */
        REPLACED
    }

    /** Runs a write while no other task may write that variable. */
    public interface VariableGuard {
        void whileLocked(VariableCell cell, Runnable write);
    }

    private StepCheckpoint(
            Checkpoint checkpoint,
            @Nullable StepCheckpoint outer,
            List<String> key,
            CheckpointedStep subject,
            VariableScope scope) {
        this.checkpoint = checkpoint;
        this.outer = outer;
        this.key = key;
        this.subject = subject;
        this.scope = scope;
        if (outer != null) {
            inTransaction = outer.childrenInTransaction;
            childrenInTransaction = outer.childrenInTransaction;
            inFailureBranch = outer.inFailureBranch;
            inHandler = outer.inHandler;
            retried = outer.retried;
            runsAfterFailure = outer.runsAfterFailure;
            passDepth = subject.pass() > 0 ? key.size() : outer.passDepth;
        }
    }

    static StepCheckpoint ofPackage(Checkpoint checkpoint, ResolvedPackage open, StepPath from) {
        StepCheckpoint root =
                new StepCheckpoint(checkpoint, null, List.of(), CheckpointedStep.ofPackage("", open), open.scope());
        root.from = from.segments().stream().map(StepPath.Segment::name).toList();
        return root.begin();
    }

    Checkpoint checkpoint() {
        return checkpoint;
    }

    @Nullable
    StepCheckpoint outer() {
        return outer;
    }

    VariableScope scope() {
        return scope;
    }

    public StepVariableLog variables() {
        return variables;
    }

    public StepInputs inputs() {
        return inputs;
    }

    List<String> key() {
        return key;
    }

    List<String> keyOf(String segment) {
        List<String> longer = new ArrayList<>(key);
        longer.add(segment);
        return longer;
    }

    /** Returns the file of the called package that the step is in, or "" for the top-level package. */
    public String packageFile() {
        return subject.file();
    }

    public synchronized StepCheckpoint task(StepPath path, VariableScope own) {
        StepCheckpoint task = new StepCheckpoint(checkpoint, this, keyOf(path.name()), subject.at(path), own);
        if (!from.isEmpty() && from.get(0).equals(path.name())) {
            task.from = from.subList(1, from.size());
            if (task.from.isEmpty()) {
                reset(path.name());
            }
        }
        return task;
    }

    /**
     * Like {@link #task}, for a task on a failure branch.
     *
     * @param eachTime whether the task runs again for every failure, as a mail does, so that its progress is not stored
     */
    public StepCheckpoint taskAfterFailure(StepPath path, VariableScope own, boolean eachTime) {
        StepCheckpoint task = eachTime
                ? new StepCheckpoint(checkpoint.temporary(), this, keyOf(path.name()), subject.at(path), own)
                : task(path, own);
        task.inFailureBranch = true;
        return task;
    }

    public StepCheckpoint pass(long number, String label, VariableScope own) {
        CheckpointedStep pass = subject.inPass(number, label);
        return passStartTaskTo(new StepCheckpoint(checkpoint, this, keyOf(Long.toString(number)), pass, own));
    }

    public StepCheckpoint called(Path file, ResolvedPackage open, VariableScope own) {
        CheckpointedStep called = CheckpointedStep.ofPackage(file.toString(), open);
        return passStartTaskTo(new StepCheckpoint(checkpoint, this, keyOf(file.toString()), called, own))
                .begin();
    }

    /**
     * Returns the checkpoint of a handler for this step's event. Its writes to variables count as this step's.
     *
     * @param owner the checkpoint of the step that declares the handler
     * @param once whether the event happens once however often the run is resumed; otherwise the handler always starts
     *     afresh
     */
    public StepCheckpoint handler(StepCheckpoint owner, StepPath path, VariableScope own, boolean once) {
        StepCheckpoint handler = new StepCheckpoint(
                once && !inTransaction ? checkpoint : checkpoint.temporary(),
                this,
                keyOf(CheckpointState.HANDLER + owner.key.size()),
                owner.subject.at(path),
                own);
        handler.inTransaction = inTransaction;
        handler.childrenInTransaction = inTransaction;
        handler.inHandler = true;
        handler.runsAfterFailure |= !once;
        return handler;
    }

    private synchronized StepCheckpoint passStartTaskTo(StepCheckpoint first) {
        first.from = from;
        from = List.of();
        return first;
    }

    /**
     * Records the scope's start time and id, or restores the earlier ones, so that names built from them still match.
     */
    public StepCheckpoint begin() {
        variables.begin();
        return this;
    }

    /** Returns how far the step got earlier and, unless it is unfinished, replays its writes to variables. */
    public PreviousStatus restore(VariableGuard guard) {
        JournalEntry.StepFinished earlier = startsFrom().isPresent()
                ? null
                : checkpoint.query(CheckpointState::finished, key).orElse(null);
        if (earlier != null && outer != null && outer.startsFrom().isEmpty()) {
            outputs().beforeSkip();
            earlier = checkpoint.query(CheckpointState::finished, key).orElse(null);
        }
        if (earlier == null) {
            return PreviousStatus.UNFINISHED;
        }
        variables.replay(earlier.changes(), guard);
        return earlier.failed()
                ? PreviousStatus.REPLACED
                : earlier.handlersDue() ? PreviousStatus.HANDLERS_DUE : PreviousStatus.FINISHED;
    }

    /** Like {@link #restore}, for a loop's consecutive finished passes from {@code first}. Returns their count. */
    public long restorePasses(long first, VariableGuard guard) {
        if (first == 1) {
            // Copy the ranges now, before a rerun pass merges with its neighbours.
            earlierPasses = checkpoint.query(progress -> progress.passes(key));
        }
        JournalEntry.PassesFinished earlier = earlierPasses.get(first);
        if (earlier == null) {
            return 0;
        }
        variables.replay(earlier.changes(), guard);
        return earlier.last() - first + 1;
    }

    /** Returns the phrase for when skipped work was done, for messages. */
    public String describePreviousRun() {
        return retried ? "an earlier try" : "the earlier run";
    }

    /**
     * Prepares a container for a new attempt, which skips the finished steps and replays their writes, as a resume
     * does.
     *
     * @param before the result of {@link StepVariableLog#beginAttempt}
     */
    public void retry(VariableScope before, VariableGuard guard) {
        synchronized (this) {
            from = List.of();
        }
        inputs.clear();
        retried = true;
        variables.rollBack(before, guard);
    }

    /** Returns the child task that the run is to start from, or that contains the start task. */
    public synchronized Optional<String> startsFrom() {
        return from.isEmpty() ? Optional.empty() : Optional.of(from.get(0));
    }

    /** Makes a child task run again, even if it has finished. */
    public void reset(String task) {
        List<String> forgotten = keyOf(task);
        if (checkpoint.query(progress -> progress.contains(forgotten))) {
            checkpoint.query(progress -> progress.commitsWithin(forgotten)).forEach(Checkpoint::abandon);
            checkpoint.add(new JournalEntry.StepReset(forgotten));
        }
    }

    /** Marks the step as a transaction: nothing inside it counts as finished until the step does. */
    public void beginTransaction() {
        childrenInTransaction = true;
    }

    /** Returns the length of the key prefix that identifies the innermost enclosing pass. */
    int passDepth() {
        return passDepth;
    }

    /** Returns this step and its enclosing steps, innermost first. */
    Stream<StepCheckpoint> selfAndAncestors() {
        return Stream.iterate(Optional.of(this), Optional::isPresent, step -> step.map(inner -> inner.outer))
                .flatMap(Optional::stream);
    }

    /** Creates the outputs lazily, since most passes of a quick loop write nothing. */
    public synchronized StepOutputs outputs() {
        StepOutputs made = outputs;
        if (made == null) {
            made = new StepOutputs(this);
            outputs = made;
        }
        return made;
    }

    synchronized boolean hasOutputs() {
        return outputs != null;
    }

    /** Records staged content before it gets its name. Handlers do too, although the rest of their work is not stored. */
    public void willStage(StagedPath staged) {
        if (checkpoint.runCheckpoint().isStored()) {
            checkpoint.runCheckpoint().add(new JournalEntry.ContentStaged(staged));
        }
    }

    /** Starts a loop pass. Call it before the pass's first task. */
    public void beginPass() {
        if (checkpoint.query(CheckpointState::contains, key) && startsFrom().isEmpty()) {
            outputs().resumePass();
        }
    }

    /** Records that the step runs although a preceding step has failed. */
    public void markAfterFailure() {
        runsAfterFailure = true;
    }

    boolean runsAfterFailure() {
        return runsAfterFailure;
    }

    boolean isInTransaction() {
        return inTransaction;
    }

    /** Returns whether the step, or an enclosing step, runs because another has failed. */
    public boolean inFailureBranch() {
        return inFailureBranch;
    }

    public boolean isInHandler() {
        return inHandler;
    }

    /** Returns whether this step starts the outermost transaction, as opposed to running inside one. */
    boolean ownsTransaction() {
        return childrenInTransaction && !inTransaction;
    }

    /**
     * Returns the step's commit log. With {@code hasVariables}, the variables still hold an earlier attempt's writes.
     */
    public CommitLog commitLog(VariableGuard guard, boolean hasVariables) {
        return new StepCommitLog(this, guard, hasVariables);
    }

    /** Returns, inside a transaction, a digest of the step and the variable values that it names; otherwise "". */
    public String fingerprint() {
        return inTransaction ? subject.fingerprint(scope) : "";
    }

    JournalEntry.ExecutionName execution() {
        List<CheckpointedStep> outward = new ArrayList<>();
        for (StepCheckpoint step = this; step != null; step = step.outer) {
            outward.add(step.subject);
        }
        return CheckpointedStep.nameOf(outward);
    }

    /** Describes the step as in doubt. Empty if the checkpoint is not stored, since no resume could use an answer. */
    public Optional<InDoubtTask> doubt(String detail) {
        JournalEntry.ExecutionName execution = execution();
        return checkpoint.isStored()
                ? Optional.of(new InDoubtTask(execution.inPass(), execution.passes(), detail))
                : Optional.empty();
    }

    public void finish(boolean handlersDue) {
        finish(handlersDue, false);
    }

    /** Records that a data flow took over after this step's absorbed failure, so that a resume does not run both. */
    public void finishAsReplaced() {
        finish(false, true);
    }

    private void finish(boolean handlersDue, boolean failed) {
        if (inTransaction) {
            return;
        }
        recordDigests();
        if (subject.pass() > 0) {
            StepCompletion.recordPass(this, Objects.requireNonNull(outer).key, subject.pass());
        } else {
            StepCompletion.recordStep(this, handlersDue, failed);
        }
    }

    /**
     * Records the step's digest, and for a transaction those of its tasks, which finish with it. Handlers have none, so
     * they may be edited before a resume.
     */
    void recordDigests() {
        if (!inHandler && checkpoint.isStored()) {
            subject.recordDigests(checkpoint, ownsTransaction());
        }
    }

    /**
     * Passes the step's variable writes and inputs to the enclosing step, whatever its outcome.
     *
     * @param failedTask whether the step is a failed task, which will repeat its writes itself when it runs again
     */
    public void end(boolean failedTask) {
        if (outer != null) {
            variables.propagateTo(outer.variables, failedTask);
            if (inTransaction) {
                inputs.propagateTo(outer.inputs);
            }
        }
    }
}
