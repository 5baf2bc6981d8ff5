package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.core.commit.CommitLog;
import io.millrace.core.commit.CommitPart;
import io.millrace.core.commit.CommitState;
import io.millrace.core.commit.OutputLog;
import io.millrace.core.staging.FileAction;
import io.millrace.core.staging.FilePlan;
import io.millrace.core.staging.WorkFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps the commit of one execution of a step in the checkpoint. */
final class StepCommitLog implements CommitLog {
    private final StepCheckpoint step;
    private final Checkpoint checkpoint;
    private final StepCheckpoint.Guard guard;
    private boolean hasVariables;

    /** Takes whether the variables still have what an earlier try in this run did to them. */
    StepCommitLog(StepCheckpoint step, StepCheckpoint.Guard guard, boolean hasVariables) {
        this.step = step;
        this.checkpoint = step.checkpoint();
        this.guard = guard;
        this.hasVariables = hasVariables;
    }

    private Optional<Entry.Intended> intended() {
        return checkpoint.ask(progress -> progress.intended(step.key()));
    }

    @Override
    public Optional<CommitState> state() {
        return intended().map(Entry.Intended::state);
    }

    @Override
    public void begin(CommitState state) {
        try {
            checkpoint.addDurably(entryFor(state));
        } catch (MillraceException e) {
            throw new MillraceException(
                    e.getMessage() + " The work was not begun, since a resume could not have known of it.", e);
        }
    }

    @Override
    public void replace(CommitState state) {
        List<Entry> entries = new ArrayList<>(step.isHeldBack() ? List.of() : step.inputs());
        entries.addAll(entryFor(state));
        checkpoint.add(entries);
        step.noteShapes();
    }

    @Override
    public void endTry(long sideEffectsSince) {
        step.outputs().endTry(sideEffectsSince);
    }

    @Override
    public OutputLog outputs() {
        return step.outputs();
    }

    private List<Entry> entryFor(CommitState state) {
        // A step that finishes an earlier commit has read nothing itself.
        List<Entry> inputs =
                step.inputs().isEmpty() ? intended().map(Entry.Intended::inputs).orElse(List.of()) : step.inputs();
        return List.of(new Entry.Intended(step.key(), step.execution(), state, step.changes(), inputs));
    }

    @Override
    public void update(CommitState state, boolean durably) {
        Optional<Entry.Intended> intended = intended();
        if (intended.isEmpty()) {
            return;
        }
        if (state.isComplete()) {
            step.noteShapes();
        }
        List<Entry> entries = entriesFor(intended.get(), state);
        if (durably) {
            checkpoint.addDurably(entries);
        } else {
            checkpoint.add(entries);
        }
    }

    /** Returns the entries that take an intent to a later state, with what its newly committed parts have done to files. */
    static List<Entry> entriesFor(Entry.Intended intended, CommitState state) {
        List<Entry> entries = new ArrayList<>();
        int before = intended.state().committed();
        if (state.committed() > before) {
            if (state.done().subList(0, before).stream()
                    .allMatch(part -> part.files().isEmpty())) {
                entries.addAll(intended.inputs());
            }
            for (CommitPart part : state.done().subList(before, state.committed())) {
                for (FileAction action : part.files().map(FilePlan::actions).orElse(List.of())) {
                    action.removed()
                            .filter(path -> !WorkFiles.contains(path))
                            .ifPresent(path -> entries.add(new Entry.Removed(path.toString(), false, "")));
                    action.written()
                            .ifPresent(
                                    path -> entries.add(new Entry.Wrote(path.toString(), System.currentTimeMillis())));
                }
            }
        }
        entries.add(new Entry.Committed(intended.key(), state.committed(), state.open()));
        return entries;
    }

    @Override
    public void restoreVariables() {
        if (!hasVariables) {
            hasVariables = true;
            intended().ifPresent(intended -> step.replay(intended.changes(), guard));
        }
    }

    @Override
    public void wrote(Path file) {
        step.dropInput(file);
        checkpoint.add(new Entry.Wrote(file.toString(), System.currentTimeMillis()));
    }
}
