package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.core.commit.CommitLog;
import io.millrace.core.commit.Doubt;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.model.StepPath;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.Scope;
import io.millrace.core.variable.SystemVariables;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The place in the checkpoint of one execution of a step, or of one pass. A retry or resume takes the same way through the package,
 * and skips what it finds finished.
 */
public final class StepCheckpoint {
    private final Checkpoint checkpoint;
    private final @Nullable StepCheckpoint outer;
    private final List<String> key;
    private final CheckpointedStep subject;
    private final Scope scope;
    private boolean heldBack;
    private boolean answersFailure;
    private boolean inHandler;
    private boolean followsFailure;
    private int passDepth;
    private @Nullable StepOutputs outputs;
    private List<String> from = List.of();
    private Changes changes = Changes.NONE;
    private Changes ofFailedTasks = Changes.NONE;
    private Changes beforeTry = Changes.NONE;
    private List<Entry> inputs = List.of();
    private Map<Long, Entry.Passes> earlierPasses = Map.of();
    private volatile boolean holdsBack;
    private volatile boolean retried;
    private volatile boolean readsItself;

    /** How far an earlier try took a step. */
    public enum Earlier {
        UNFINISHED,
        HANDLERS_DUE,
        FINISHED,
        /** It failed, that was absorbed, and a data flow took over. */
        REPLACED
    }

    /** Runs a write while no other task may write that variable. */
    @FunctionalInterface
    public interface Guard extends BiConsumer<Cell, Runnable> {}

    private StepCheckpoint(
            Checkpoint checkpoint,
            @Nullable StepCheckpoint outer,
            List<String> key,
            CheckpointedStep subject,
            Scope scope) {
        this.checkpoint = checkpoint;
        this.outer = outer;
        this.key = key;
        this.subject = subject;
        this.scope = scope;
        if (outer != null) {
            heldBack = outer.holdsBack;
            holdsBack = outer.holdsBack;
            answersFailure = outer.answersFailure;
            inHandler = outer.inHandler;
            retried = outer.retried;
            followsFailure = outer.followsFailure;
            passDepth = subject.pass() > 0 ? key.size() : outer.passDepth;
        }
    }

    static StepCheckpoint ofPackage(Checkpoint checkpoint, OpenPackage open, StepPath from) {
        StepCheckpoint root = new StepCheckpoint(
                checkpoint, null, List.of(), new CheckpointedStep("", open, StepPath.PACKAGE, 0, ""), open.scope());
        root.from = from.segments().stream().map(StepPath.Segment::name).toList();
        return root.begin();
    }

    Checkpoint checkpoint() {
        return checkpoint;
    }

    List<String> key() {
        return key;
    }

    List<String> keyOf(String segment) {
        List<String> longer = new ArrayList<>(key);
        longer.add(segment);
        return longer;
    }

    /** Returns the file of the called package that the step is in, or "" for the one that was started. */
    public String packageFile() {
        return subject.file();
    }

    public synchronized StepCheckpoint task(StepPath path, Scope own) {
        StepCheckpoint task = new StepCheckpoint(checkpoint, this, keyOf(path.name()), subject.at(path), own);
        if (!from.isEmpty() && from.get(0).equals(path.name())) {
            task.from = from.subList(1, from.size());
            if (task.from.isEmpty()) {
                forget(path.name());
            }
        }
        return task;
    }

    /**
     * As {@link #task}, for one that runs because another has failed.
     *
     * @param eachTime whether it answers every failure anew, as a mail does, so that nothing of it is kept
     */
    public StepCheckpoint taskAfterFailure(StepPath path, Scope own, boolean eachTime) {
        StepCheckpoint task = eachTime
                ? new StepCheckpoint(checkpoint.scratch(), this, keyOf(path.name()), subject.at(path), own)
                : task(path, own);
        task.answersFailure = true;
        return task;
    }

    public StepCheckpoint pass(long number, String label, Scope own) {
        CheckpointedStep pass = new CheckpointedStep(subject.file(), subject.open(), subject.path(), number, label);
        return handOverStart(new StepCheckpoint(checkpoint, this, keyOf(Long.toString(number)), pass, own));
    }

    public StepCheckpoint called(Path file, OpenPackage open, Scope own) {
        CheckpointedStep called = new CheckpointedStep(file.toString(), open, StepPath.PACKAGE, 0, "");
        return handOverStart(new StepCheckpoint(checkpoint, this, keyOf(file.toString()), called, own))
                .begin();
    }

    /**
     * Returns the place of a handler of this step's event. Its writes to variables count as this step's.
     *
     * @param owner the place of the step that has the handler
     * @param once whether the event happens once however often the run is resumed; otherwise the handler always starts afresh
     */
    public StepCheckpoint handler(StepCheckpoint owner, StepPath path, Scope own, boolean once) {
        StepCheckpoint handler = new StepCheckpoint(
                once && !heldBack ? checkpoint : checkpoint.scratch(),
                this,
                keyOf(Progress.HANDLER + owner.key.size()),
                owner.subject.at(path),
                own);
        handler.heldBack = heldBack;
        handler.holdsBack = heldBack;
        handler.inHandler = true;
        handler.followsFailure |= !once;
        return handler;
    }

    private synchronized StepCheckpoint handOverStart(StepCheckpoint first) {
        first.from = from;
        from = List.of();
        return first;
    }

    /** Keeps the scope's start time and id, or puts back those of an earlier try, so that names made from them still fit. */
    public StepCheckpoint begin() {
        Optional<Entry.Began> earlier = checkpoint.ask(progress -> progress.began(key));
        if (earlier.isPresent()) {
            earlier.get()
                    .changes()
                    .all()
                    .forEach((slot, change) -> SystemVariables.restore(scope, slot.name(), change.value()));
        } else if (!heldBack) {
            Map<Changes.Slot, Change> values = new LinkedHashMap<>();
            SystemVariables.ofTheStart(scope)
                    .forEach((name, value) ->
                            values.put(new Changes.Slot(key.size(), name), new Change(value, false, 0)));
            checkpoint.add(new Entry.Began(key, new Changes(values)));
        }
        return this;
    }

    /** Says how far the step got before and, unless it is unfinished, does to the variables what it did then. */
    public Earlier restore(Guard guard) {
        Entry.Finished earlier = startsFrom().isPresent()
                ? null
                : checkpoint.ask(progress -> progress.finished(key)).orElse(null);
        if (earlier != null && outer != null && outer.startsFrom().isEmpty()) {
            outputs().beforeSkip();
            earlier = checkpoint.ask(progress -> progress.finished(key)).orElse(null);
        }
        if (earlier == null) {
            return Earlier.UNFINISHED;
        }
        replay(earlier.changes(), guard);
        return earlier.failed() ? Earlier.REPLACED : earlier.handlersDue() ? Earlier.HANDLERS_DUE : Earlier.FINISHED;
    }

    /** As {@link #restore} for a loop's finished passes from this one on. Returns how many they are. */
    public long restorePasses(long first, Guard guard) {
        if (first == 1) {
            // Now, before a pass that runs again joins those on its two sides.
            earlierPasses = checkpoint.ask(progress -> progress.passes(key));
        }
        Optional<Entry.Passes> earlier = Optional.ofNullable(earlierPasses.get(first));
        earlier.ifPresent(passes -> replay(passes.changes(), guard));
        return earlier.map(passes -> passes.last() - first + 1).orElse(0L);
    }

    /** Returns the words for when skipped work was done. */
    public String earlier() {
        return retried ? "an earlier try" : "the earlier run";
    }

    void replay(Changes earlier, Guard guard) {
        earlier.all()
                .forEach((slot, change) -> write(slot, guard, (cell, home) -> {
                    if (checkpoint.restores(cell, change)) {
                        home.set(slot.name(), change.appliedTo(cell.object()));
                    }
                }));
        note(earlier);
    }

    /** A variable that has been removed since is not missed. */
    private void write(Changes.Slot slot, Guard guard, BiConsumer<Cell, Scope> write) {
        StepCheckpoint owner = this;
        while (owner.outer != null && owner.key.size() > slot.depth()) {
            owner = owner.outer;
        }
        Scope home = owner.scope;
        home.findWritable(slot.name())
                .ifPresent(cell -> guard.accept(cell, () -> {
                    try {
                        write.accept(cell, home);
                    } catch (MillraceException e) {
                        throw new MillraceException("Its variables cannot be restored. " + e.getMessage(), e);
                    }
                }));
    }

    /** For a step that holds others and may be tried again: returns the variables to give to {@link #retry}. */
    public synchronized Scope beginTry() {
        beforeTry = beforeTry.then(changes);
        changes = Changes.NONE;
        ofFailedTasks = Changes.NONE;
        return scope.snapshot();
    }

    /**
     * Puts the variables back for a new try, which then skips the finished steps and makes their changes again, as a resume does. What
     * failed tasks wrote stays, so that one can count its tries.
     */
    public void retry(Scope before, Guard guard) {
        Changes made;
        Changes kept;
        synchronized (this) {
            made = changes;
            kept = ofFailedTasks;
            changes = kept;
            from = List.of();
            inputs = List.of();
        }
        retried = true;
        made.all()
                .forEach((slot, change) -> write(slot, guard, (cell, home) -> {
                    Object old =
                            before.findWritable(slot.name()).map(Cell::object).orElse(cell.object());
                    Object value = change.undoneIn(cell.object(), old);
                    Change stays = kept.all().get(slot);
                    home.set(slot.name(), stays == null ? value : stays.appliedTo(value));
                    checkpoint.unrestore(cell);
                }));
    }

    /** Returns the task here that the run is to start from, or that holds it. */
    public synchronized Optional<String> startsFrom() {
        return from.stream().findFirst();
    }

    /** Makes a task here run again, whatever it did before. */
    public void forget(String task) {
        List<String> forgotten = keyOf(task);
        if (checkpoint.ask(progress -> progress.knows(forgotten))) {
            checkpoint.ask(progress -> progress.intentsWithin(forgotten)).forEach(Checkpoint::abandon);
            checkpoint.add(new Entry.Forgotten(forgotten));
        }
    }

    /** For a transaction: nothing inside the step counts as finished until the step does. */
    public void holdBackInside() {
        holdsBack = true;
    }

    /** Returns how much of the key leads to the innermost pass around the step. */
    int passDepth() {
        return passDepth;
    }

    /** Returns the step and all that hold it, innermost first. */
    Stream<StepCheckpoint> around() {
        return Stream.iterate(Optional.of(this), Optional::isPresent, step -> step.map(inner -> inner.outer))
                .flatMap(Optional::stream);
    }

    /** Made on first use, since most passes of a quick loop write nothing. */
    public synchronized StepOutputs outputs() {
        StepOutputs made = outputs;
        if (made == null) {
            made = new StepOutputs(this);
            outputs = made;
        }
        return made;
    }

    /** For a pass, before its first task. */
    public void beginPass() {
        if (checkpoint.ask(progress -> progress.knows(key)) && startsFrom().isEmpty()) {
            outputs().goOn();
        }
    }

    /** Notes that the step runs although one before it has failed. */
    public void followFailure() {
        followsFailure = true;
    }

    boolean followsFailure() {
        return followsFailure;
    }

    boolean isHeldBack() {
        return heldBack;
    }

    /** Returns whether the step runs because another has failed, or lies in one that does. */
    public boolean answersFailure() {
        return answersFailure;
    }

    /** Notes a write, and whether it only added to the old value. */
    public void wrote(Cell cell, Object before, Object after, boolean added) {
        int depth = -1;
        for (StepCheckpoint step = this; step != null; step = step.outer) {
            if (step.scope.findWritable(cell.name()).filter(cell::equals).isPresent()) {
                depth = step.key.size();
            }
        }
        if (depth >= 0) {
            Optional<Object> difference = added ? Change.difference(before, after) : Optional.empty();
            Change change = new Change(difference.orElse(after), difference.isPresent(), checkpoint.nextOrder());
            note(new Changes(Map.of(new Changes.Slot(depth, cell.name()), change)));
        }
    }

    private synchronized void note(Changes later) {
        changes = changes.then(later);
    }

    synchronized Changes changes() {
        return beforeTry.then(changes);
    }

    /** Notes the files that this try of the step is about to read. They count as used once it has committed or finished. */
    public void willRead(List<FileSet> files) {
        List<Entry> entries = files.isEmpty() || inHandler || !checkpoint.isStored()
                ? List.of()
                : InputFiles.describe(files, execution().task(), true);
        outputs().willRead(files);
        synchronized (this) {
            inputs = entries;
            readsItself = true;
        }
    }

    /** Notes the files that a skipped task would read now. Takes its path from this step on. */
    public void wouldRead(List<StepPath.Segment> inner, List<FileSet> files) {
        String task = execution().task()
                + inner.stream().map(segment -> "/" + segment).collect(Collectors.joining());
        for (Path file : InputFiles.pathsOf(files)) {
            checkpoint.ofRun().noteNamed(file, task);
        }
    }

    synchronized void addInputs(List<Entry> more) {
        if (!more.isEmpty()) {
            if (!(inputs instanceof ArrayList)) {
                inputs = new ArrayList<>(inputs);
            }
            inputs.addAll(more);
        }
    }

    /** A transaction's leave out the files that it went on to write. */
    List<Entry> inputs() {
        List<Entry> all;
        synchronized (this) {
            all = List.copyOf(inputs);
        }
        return !holdsBack || heldBack
                ? all
                : checkpoint
                        .ofRun()
                        .ask(progress -> all.stream()
                                .filter(entry -> !(entry instanceof Entry.Read read)
                                        || progress.files().isUncommitted(read))
                                .toList());
    }

    synchronized void dropInput(Path written) {
        inputs = inputs.stream()
                .filter(entry ->
                        !(entry instanceof Entry.Read read && read.file().equals(written.toString())))
                .toList();
    }

    /** Takes whether an earlier try in this run has left its variables as they were at its commit. */
    public CommitLog commitLog(Guard guard, boolean hasVariables) {
        return new StepCommitLog(this, guard, hasVariables);
    }

    /** Returns, inside a transaction, a digest of the values of all that the step names; otherwise "". */
    public String fingerprint() {
        return heldBack ? subject.fingerprint(scope) : "";
    }

    Entry.Execution execution() {
        Deque<String> task = new ArrayDeque<>();
        Deque<String> inPass = new ArrayDeque<>();
        Deque<String> labels = new ArrayDeque<>();
        for (StepCheckpoint step = this; step != null; step = step.outer) {
            List<StepPath.Segment> path = step.subject.path().segments();
            if (step.subject.pass() > 0) {
                inPass.push(Long.toString(step.subject.pass()));
                labels.push(step.subject.label());
            } else if (!path.isEmpty()) {
                task.push(path.get(path.size() - 1).toString());
                inPass.push(task.element());
            }
        }
        String name = subject.open().definition().name();
        return task.isEmpty()
                ? new Entry.Execution(name, name, "")
                : new Entry.Execution(String.join("/", task), String.join("/", inPass), String.join(", ", labels));
    }

    /** Returns the question to put to the user, unless no later run could take the answer. */
    public Optional<Doubt> doubt(String detail) {
        Entry.Execution execution = execution();
        return checkpoint.isStored()
                ? Optional.of(new Doubt(execution.inPass(), execution.passes(), detail))
                : Optional.empty();
    }

    public void finish(boolean handlersDue) {
        finish(handlersDue, false);
    }

    /** For a step whose failure was absorbed, and from which a data flow takes over: it must not be tried again too. */
    public void finishAsReplaced() {
        finish(false, true);
    }

    private void finish(boolean handlersDue, boolean failed) {
        if (heldBack) {
            return;
        }
        noteShapes();
        long pass = subject.pass();
        if (pass > 0) {
            checkpoint.add(new Entry.Passes(
                    key.subList(0, key.size() - 1), pass, pass, changes().outside(key.size())));
            return;
        }
        Optional<Entry.Intended> intended = checkpoint.ask(progress -> progress.intended(key));
        boolean committed = intended.map(found -> found.state().done().stream().anyMatch(part -> !part.repeatable()))
                .orElseGet(() -> checkpoint.ask(progress ->
                        progress.finished(key).filter(Entry.Finished::committed).isPresent()));
        // A commit has recorded the inputs already, before what it did to them.
        List<Entry> entries = new ArrayList<>(intended.isPresent() || failed ? List.of() : inputs());
        entries.add(new Entry.Finished(key, changes(), handlersDue, committed && !answersFailure, failed));
        boolean onlyComputed;
        synchronized (this) {
            inputs = List.of();
            onlyComputed = outputs == null && !committed;
        }
        // A quick loop then makes one write for each pass.
        checkpoint.add(entries, passDepth > 0 && onlyComputed);
    }

    /** The tasks of a transaction finish all at once, with it. Handlers may change freely. */
    void noteShapes() {
        if (inHandler || !checkpoint.isStored()) {
            return;
        }
        subject.noteShape(checkpoint, subject.path(), holdsBack && !heldBack);
        if (!subject.file().isEmpty()) {
            subject.noteShape(checkpoint, StepPath.PACKAGE, false);
        }
    }

    /**
     * Hands the step's writes to what holds it, however it has ended.
     *
     * @param failedTask whether it is a task that has failed, and so will make its writes again without a checkpoint's help
     */
    public void end(boolean failedTask) {
        if (outer == null) {
            return;
        }
        Changes lasting = changes().outside(key.size());
        Changes failed;
        synchronized (this) {
            failed = failedTask ? lasting : ofFailedTasks.outside(key.size());
        }
        synchronized (outer) {
            outer.note(lasting);
            outer.ofFailedTasks = outer.ofFailedTasks.then(failed);
        }
        if (heldBack) {
            outer.addInputs(inputs());
        }
        if (heldBack && readsItself) {
            inputs().stream()
                    .filter(Entry.Read.class::isInstance)
                    .forEach(read -> checkpoint.ofRun().addUncommitted((Entry.Read) read));
        }
    }
}
