package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.task.Enumerator;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.Scope;
import io.millrace.core.variable.SystemVariables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mark that is written down. A resume takes the same way through the package, and skips what it finds finished. */
final class KeptMark implements Mark {
    private final Checkpoint checkpoint;
    private final @Nullable KeptMark outer;
    private final List<String> key;
    private final Subject subject;
    private final Scope scope;
    private List<String> from = List.of();
    private Changes changes = Changes.NONE;
    private Map<Long, Entry.Passes> earlierPasses = Map.of();
    private volatile boolean holdsBack;

    /**
     * What the mark stands for.
     *
     * @param pass its number, or 0 for the step itself
     */
    private record Subject(String file, PackageDefinition definition, StepPath path, long pass) {}

    private KeptMark(Checkpoint checkpoint, @Nullable KeptMark outer, List<String> key, Subject subject, Scope scope) {
        this.checkpoint = checkpoint;
        this.outer = outer;
        this.key = key;
        this.subject = subject;
        this.scope = scope;
        this.holdsBack = outer != null && outer.holdsBack;
    }

    static Mark ofPackage(Checkpoint checkpoint, OpenPackage open, StepPath from) {
        KeptMark mark = new KeptMark(
                checkpoint, null, List.of(), new Subject("", open.definition(), StepPath.PACKAGE, 0), open.scope());
        mark.from = from.segments().stream().map(StepPath.Segment::name).toList();
        return mark.begin();
    }

    private KeptMark inner(String segment, Subject inner, Scope innerScope) {
        return new KeptMark(checkpoint, this, keyOf(segment), inner, innerScope);
    }

    private List<String> keyOf(String segment) {
        List<String> longer = new ArrayList<>(key);
        longer.add(segment);
        return longer;
    }

    @Override
    public synchronized Mark task(StepPath path, Scope own) {
        KeptMark task = inner(path.name(), new Subject(subject.file(), subject.definition(), path, 0), own);
        if (!from.isEmpty() && from.get(0).equals(path.name())) {
            task.from = from.subList(1, from.size());
            if (task.from.isEmpty()) {
                forget(path.name());
            }
        }
        return task;
    }

    @Override
    public Mark pass(long number, Scope own) {
        return handOverStart(inner(
                Long.toString(number), new Subject(subject.file(), subject.definition(), subject.path(), number), own));
    }

    @Override
    public Mark called(Path file, OpenPackage open, Scope own) {
        Subject called = new Subject(file.toString(), open.definition(), StepPath.PACKAGE, 0);
        return handOverStart(inner(file.toString(), called, own)).begin();
    }

    private synchronized KeptMark handOverStart(KeptMark first) {
        first.from = from;
        from = List.of();
        return first;
    }

    /** A resumed package is the same run, so names made from its start time still fit. */
    private Mark begin() {
        Optional<Entry.Began> earlier = checkpoint.ask(progress -> progress.began(key));
        if (earlier.isPresent()) {
            earlier.get()
                    .changes()
                    .all()
                    .forEach((slot, change) -> SystemVariables.restore(scope, slot.name(), change.value()));
        } else if (!isHeldBack()) {
            Map<Changes.Slot, Change> values = new LinkedHashMap<>();
            SystemVariables.ofTheStart(scope)
                    .forEach((name, value) ->
                            values.put(new Changes.Slot(key.size(), name), new Change(value, false, 0)));
            checkpoint.add(new Entry.Began(key, new Changes(values)));
        }
        return this;
    }

    @Override
    public Mark handler() {
        return new Mark() {
            @Override
            public void wrote(Cell cell, Object before, Object after, boolean added) {
                KeptMark.this.wrote(cell, before, after, added);
            }
        };
    }

    @Override
    public Earlier restore(Guard guard) {
        Optional<Entry.Finished> earlier =
                startsFrom().isPresent() ? Optional.empty() : checkpoint.ask(progress -> progress.finished(key));
        earlier.ifPresent(finished -> replay(finished.changes(), guard));
        return earlier.map(finished -> finished.handlersDue() ? Earlier.HANDLERS_DUE : Earlier.FINISHED)
                .orElse(Earlier.UNFINISHED);
    }

    @Override
    public long restorePasses(long first, Guard guard) {
        if (first == 1) {
            // Now, before a pass that runs again joins those on its two sides.
            earlierPasses = checkpoint.ask(progress -> progress.passes(key));
        }
        Optional<Entry.Passes> earlier = Optional.ofNullable(earlierPasses.get(first));
        earlier.ifPresent(passes -> replay(passes.changes(), guard));
        return earlier.map(passes -> passes.last() - first + 1).orElse(0L);
    }

    private void replay(Changes earlier, Guard guard) {
        earlier.all().forEach((slot, change) -> {
            KeptMark owner = this;
            while (owner.outer != null && owner.key.size() > slot.depth()) {
                owner = owner.outer;
            }
            replay(owner.scope, slot.name(), change, guard);
        });
        note(earlier);
    }

    /** A variable that has been removed since is not missed. */
    private void replay(Scope home, String name, Change change, Guard guard) {
        home.findWritable(name)
                .ifPresent(cell -> guard.accept(cell, () -> {
                    try {
                        if (checkpoint.restores(cell, change)) {
                            home.set(name, change.appliedTo(cell.object()));
                        }
                    } catch (MillraceException e) {
                        throw new MillraceException("Its variables cannot be restored. " + e.getMessage(), e);
                    }
                }));
    }

    @Override
    public Optional<List<Enumerator.Pass>> listed() {
        return checkpoint.ask(progress -> progress.listed(key));
    }

    /** Also in a transaction: after a rollback, a file that has moved must be missed and not passed over. */
    @Override
    public void list(List<Enumerator.Pass> passes) {
        noteShapes();
        checkpoint.add(new Entry.Listed(key, passes));
    }

    @Override
    public synchronized Optional<String> startsFrom() {
        return from.stream().findFirst();
    }

    @Override
    public void forget(String task) {
        forget(keyOf(task));
    }

    @Override
    public synchronized void forgetInside() {
        from = List.of();
        forget(key);
    }

    private void forget(List<String> forgotten) {
        if (checkpoint.ask(progress -> progress.knows(forgotten))) {
            checkpoint.add(new Entry.Forgotten(forgotten));
        }
    }

    @Override
    public void holdBackInside() {
        holdsBack = true;
    }

    private boolean isHeldBack() {
        return outer != null && outer.holdsBack;
    }

    @Override
    public void wrote(Cell cell, Object before, Object after, boolean added) {
        int depth = -1;
        for (KeptMark mark = this; mark != null; mark = mark.outer) {
            if (mark.scope.findWritable(cell.name()).filter(cell::equals).isPresent()) {
                depth = mark.key.size();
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

    private synchronized Changes changes() {
        return changes;
    }

    @Override
    public void finish(boolean handlersDue) {
        if (isHeldBack()) {
            return;
        }
        noteShapes();
        long pass = subject.pass();
        checkpoint.add(
                pass == 0
                        ? new Entry.Finished(key, changes(), handlersDue)
                        : new Entry.Passes(
                                key.subList(0, key.size() - 1),
                                pass,
                                pass,
                                changes().outside(key.size())));
    }

    /** The tasks of a transaction finish all at once, with it. */
    private void noteShapes() {
        noteShape(subject.path(), holdsBack && !isHeldBack());
        if (!subject.file().isEmpty()) {
            noteShape(StepPath.PACKAGE, false);
        }
    }

    private void noteShape(StepPath path, boolean withTasks) {
        Entry.Place place = new Entry.Place(subject.file(), path.toString());
        boolean ofStarted = path.isPackage() && subject.file().isEmpty();
        if (!ofStarted && !checkpoint.ask(progress -> progress.shapes().containsKey(place))) {
            Digests.ofStep(subject.definition(), path)
                    .ifPresent(digest -> checkpoint.add(new Entry.Shape(place, digest)));
        }
        if (withTasks) {
            subject.definition()
                    .find(path)
                    .filter(step -> !step.isDataFlow())
                    .ifPresent(step -> step.children().forEach(task -> noteShape(path.child(task.name()), true)));
        }
    }

    @Override
    public void end() {
        if (outer != null) {
            outer.note(changes().outside(key.size()));
        }
    }
}
