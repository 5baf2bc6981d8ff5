package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.core.checkpoint.journal.CheckpointHeader;
import io.millrace.core.checkpoint.journal.CheckpointLock;
import io.millrace.core.checkpoint.journal.CheckpointWriter;
import io.millrace.core.checkpoint.journal.EntryFormat;
import io.millrace.core.checkpoint.journal.ValueFormat;
import io.millrace.core.checkpoint.state.CheckpointState;
import io.millrace.core.checkpoint.state.Digests;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.checkpoint.state.LoadedFiles;
import io.millrace.core.checkpoint.state.VariableChange;
import io.millrace.core.checkpoint.state.VariableChanges;
import io.millrace.core.commit.CommitEvidence;
import io.millrace.core.commit.CommitIntent;
import io.millrace.core.commit.CommitState;
import io.millrace.core.configure.ResolvedPackage;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.secret.SecretSubstitution;
import io.millrace.core.staging.CrashPoints;
import io.millrace.core.staging.WorkFiles;
import io.millrace.core.variable.ParameterValues;
import io.millrace.core.variable.VariableCell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Records which work of one run has finished or committed, so that a retry or resume can skip it. Retries need it too,
 * so a run that stores no journal has one in memory. If the journal becomes unwritable, the run is warned once, and
 * from then on commits nothing that a resume would repeat. Thread-safe.
 */
public final class Checkpoint {
    private final CheckpointState progress;
    private final LoadedFiles loaded;
    private final @Nullable Checkpoint runCheckpoint;
    private final AtomicLong order = new AtomicLong();
    private final Map<VariableCell, Long> restored = new WeakHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final UnreadFiles unread = new UnreadFiles();
    private @Nullable CheckpointWriter writer;
    private @Nullable RunJournal journal;
    private @Nullable PreviousRun previous;
    private Consumer<String> onWarning = warnings::add;
    private boolean failureReported;

    private Checkpoint(CheckpointState progress, @Nullable Checkpoint runCheckpoint) {
        this.progress = progress;
        this.loaded = new LoadedFiles(progress);
        this.runCheckpoint = runCheckpoint;
    }

    /** Returns a checkpoint that is not stored. */
    public static Checkpoint inMemory() {
        return new Checkpoint(new CheckpointState(), null);
    }

    /**
     * Returns an in-memory checkpoint for work that starts afresh each time, such as an error handler. Its file changes
     * are still recorded in the run's checkpoint.
     */
    Checkpoint temporary() {
        return new Checkpoint(new CheckpointState(), runCheckpoint());
    }

    Checkpoint runCheckpoint() {
        return runCheckpoint == null ? this : runCheckpoint;
    }

    /**
     * Starts a run's checkpoint, in place of any earlier one with the same parameters.
     *
     * @param given the full names of the parameters that the user gave
     * @param syncExecutor runs a task after a short delay, to sync the journal
     * @throws MillraceException if the run must not start
     * @throws IOException if no checkpoint can be kept
     */
    public static Checkpoint open(
            StartOptions start, ResolvedPackage open, Set<String> given, boolean mayOverlap, Executor syncExecutor)
            throws IOException {
        Project project = open.definition().project();
        // An installed job runs even if its package is gone from the working copy.
        Path named = start.packageFile();
        String packageFile = (Files.exists(named) ? named.toRealPath() : WorkFiles.realPath(named)).toString();
        CheckpointHeader fresh =
                new CheckpointHeader(packageFile, Instant.now(), 0, parametersOf(open), Optional.of(given));
        EntryFormat format = new EntryFormat(new ValueFormat(new SecretSubstitution(
                open.scope().context().secrets(),
                name -> open.scope().find(name).map(value -> String.valueOf(value.object())))));
        return CheckpointLock.acquire(
                start.folder(),
                Digests.of(packageFile + "\n" + (project == null ? "" : project.environment())),
                Digests.of(fresh.parameters().toString()),
                mayOverlap,
                (lock, journals) -> {
                    ResumePlanner planner = new ResumePlanner(start, open, fresh, format);
                    Optional<PreviousRun> earlier = planner.choose(lock, journals);
                    Checkpoint checkpoint =
                            new Checkpoint(earlier.map(PreviousRun::progress).orElseGet(CheckpointState::new), null);
                    checkpoint.warnings.addAll(planner.warnings());
                    earlier.ifPresent(found -> checkpoint.continueFrom(found, planner));
                    CheckpointHeader header = earlier.map(PreviousRun::heading)
                            .map(old -> new CheckpointHeader(
                                    packageFile, old.started(), old.resumes() + 1, fresh.parameters(), fresh.given()))
                            .orElse(fresh);
                    checkpoint.writer = new CheckpointWriter(lock, header, checkpoint.progress, format, syncExecutor);
                    checkpoint.journal = new RunJournal(lock.journal(), header.started());
                    return checkpoint;
                });
    }

    private void continueFrom(PreviousRun found, ResumePlanner planner) {
        previous = found;
        order.set((long) (found.heading().resumes() + 1) << Integer.SIZE);
        for (JournalEntry.CommitStarted intended : progress.commitsWithin(List.of())) {
            planner.answerTo(intended).ifPresent(done -> applyAnswer(intended, done));
        }
        planner.abandonedPasses(progress).forEach(this::abandonPass);
        unread.addNewFiles(found, !planner.acceptsChanges());
    }

    private void abandonPass(List<String> pass) {
        progress.commitsWithin(pass).forEach(intended -> abandon(intended).ifPresent(warnings::add));
        long number = Long.parseLong(pass.get(pass.size() - 1));
        List<String> loop = pass.subList(0, pass.size() - 1);
        // A file that comes back under that name then counts as new.
        progress.listed(loop)
                .filter(listed -> !listed.folder().isEmpty())
                .map(listed -> LoopCheckpoint.fileOf(
                        Path.of(listed.folder()), listed.passes().get(Math.toIntExact(number - 1))))
                .filter(Files::notExists)
                .ifPresent(file -> add(new JournalEntry.FileRemoved(file.toString(), false, "")));
        add(new JournalEntry.PassesFinished(loop, number, number, VariableChanges.NONE));
    }

    /** Applies the user's answer to the part in doubt or, if there is none, to the whole step. */
    private void applyAnswer(JournalEntry.CommitStarted intended, boolean done) {
        CommitState state = intended.state();
        int all = state.intent().parts().size();
        CommitState settled = state.at(state.open() ? state.committed() + (done ? 1 : 0) : done ? all : 0, false);
        if (settled.isComplete() || settled.isNothingCommitted()) {
            state.discardStaged();
        }
        CommitIntent old = state.intent();
        CommitIntent accepted =
                state.open() ? old : new CommitIntent(old.parts(), old.rows(), old.results(), true, "", false);
        progress.apply(new JournalEntry.CommitStarted(
                intended.key(),
                intended.execution(),
                new CommitState(accepted, state.committed(), state.open()),
                intended.changes(),
                intended.inputs()));
        add(StepCommitLog.entriesFor(intended, settled));
    }

    /** Omits sensitive parameters, since a corrected password is a common reason to resume. */
    private static Map<String, String> parametersOf(ResolvedPackage open) {
        Map<String, String> values = new TreeMap<>();
        for (ParameterValues.DeclaredParameter declared : ParameterValues.of(open.definition())) {
            if (!declared.parameter().sensitive()) {
                open.scope()
                        .find(declared.fullName())
                        .map(Value::object)
                        .map(TextFormatter::format)
                        .ifPresent(text -> values.put(
                                declared.fullName(),
                                open.scope().context().secrets().mask(text)));
            }
        }
        return values;
    }

    /** Returns when the resumed run first started, or empty for a fresh run. */
    public Optional<Instant> resumedRunStart() {
        return Optional.ofNullable(previous).map(found -> found.heading().started());
    }

    /** Returns where the checkpoint is stored, if it is. */
    public Optional<RunJournal> journal() {
        return Optional.ofNullable(journal);
    }

    /** Returns whether this attempt has added rows from a file that another run could load again. */
    public synchronized boolean hasLoadedFiles() {
        return loaded.any();
    }

    /** Returns whether the checkpoint has a journal, which a later run can read. */
    boolean isStored() {
        return writer != null;
    }

    /** Returns the step checkpoint of the top-level package. */
    public StepCheckpoint ofPackage(ResolvedPackage open, StepPath from) {
        return StepCheckpoint.ofPackage(this, open, from);
    }

    /** Sets the warning listener. It gets the warnings so far at once, and later ones outside any lock. */
    public void onWarning(Consumer<String> listener) {
        onWarning = listener;
        warnings.forEach(listener);
    }

    synchronized <T> T query(Function<CheckpointState, T> question) {
        return question.apply(progress);
    }

    /** As {@link #query(Function)}, without the capturing lambda that each pass of a loop would allocate. */
    synchronized <T> T query(BiFunction<CheckpointState, List<String>, T> question, List<String> key) {
        return question.apply(progress, key);
    }

    UnreadFiles unread() {
        return unread;
    }

    synchronized void recordSkippedInputs(List<Path> named, String task) {
        unread.addSkippedInputs(named, task, progress.files());
    }

    synchronized void addUncommitted(JournalEntry.FileRead read) {
        progress.files().addUncommitted(read);
    }

    long nextOrder() {
        return runCheckpoint().order.incrementAndGet();
    }

    /** Returns whether a recorded change should be replayed, and marks it as replayed. */
    synchronized boolean markRestored(VariableCell cell, VariableChange change) {
        boolean stale = change.isOverwrittenBy(restored.getOrDefault(cell, 0L));
        if (!stale && !change.added()) {
            restored.put(cell, change.order());
        }
        return !stale;
    }

    /** Clears the mark of a variable that has been rolled back, and whose changes will be replayed again. */
    synchronized void clearRestored(VariableCell cell) {
        restored.remove(cell);
    }

    void add(JournalEntry entry) {
        add(List.of(entry));
    }

    void add(List<JournalEntry> entries) {
        add(entries, false);
    }

    /**
     * Records completed work. If the journal cannot be written, the run gets a warning.
     *
     * @param later whether the write may be buffered, so that a kill may lose it and all later entries
     */
    void add(List<JournalEntry> entries, boolean later) {
        try {
            write(entries, true, later);
        } catch (CancellationException closed) {
            // Only a step that was abandoned outlasts its run.
        } catch (MillraceException e) {
            if (isFirstFailure()) {
                onWarning.accept(e.getMessage()
                        + " From now on, tasks fail before they commit, so that a resume repeats nothing.");
            }
        }
    }

    private synchronized boolean isFirstFailure() {
        boolean first = !failureReported;
        failureReported = true;
        return first;
    }

    /** Records entries and waits until they are on disk, or throws {@link MillraceException}. */
    void addDurably(List<JournalEntry> entries) {
        write(entries, false, false);
        if (writer != null) {
            writer.sync();
        }
    }

    /**
     * Writes and applies entries. One that holds an unnamed secret is dropped, so its step does not count as finished.
     */
    private void write(List<JournalEntry> entries, boolean hasHappened, boolean later) {
        if (runCheckpoint != null) {
            List<JournalEntry> ofFiles = entries.stream()
                    .filter(entry -> entry instanceof JournalEntry.FileWritten
                            || entry instanceof JournalEntry.FileRemoved
                            || entry instanceof JournalEntry.SideEffectPeriod)
                    .map(entry -> entry instanceof JournalEntry.FileRemoved removed
                            ? new JournalEntry.FileRemoved(removed.file(), true, "")
                            : entry)
                    .toList();
            if (!ofFiles.isEmpty()) {
                runCheckpoint.add(ofFiles);
            }
        }
        CheckpointWriter stored = writer;
        List<JournalEntry> kept = entries;
        List<String> lines = new ArrayList<>(entries.size());
        if (stored != null) {
            kept = new ArrayList<>(entries.size());
            for (JournalEntry entry : entries) {
                try {
                    lines.add(stored.format().lineOf(entry));
                    kept.add(entry);
                } catch (SecretSubstitution.UnnamedSecretException e) {
                    // The step will run again or, if it has committed, its recorded intent shows that.
                }
            }
        }
        synchronized (this) {
            boolean applies = hasHappened;
            try {
                if (stored != null) {
                    stored.add(lines, later);
                }
                applies = true;
            } finally {
                if (applies) {
                    for (JournalEntry entry : kept) {
                        progress.apply(entry);
                    }
                    for (JournalEntry entry : kept) {
                        loaded.apply(entry);
                    }
                }
            }
        }
        if (stored != null) {
            CrashPoints.reach("after a journal entry");
        }
    }

    /** Abandons a commit that no run will finish, and returns a warning if the user must know of it. */
    static Optional<String> abandon(JournalEntry.CommitStarted intended) {
        CommitState state = intended.state();
        if (state.isComplete() || state.intent().parts().size() == 1) {
            state.discardStaged();
            return Optional.empty();
        }
        // Rows that a source has deleted from its database may now exist only in the staged files.
        boolean keeps = state.intent().parts().stream()
                .anyMatch(part -> part.evidence() instanceof CommitEvidence.InDatabase
                        && part.components().isEmpty());
        List<Path> staged = state.remainingParts().stream()
                .flatMap(part -> part.files().stream())
                .flatMap(plan -> plan.workFiles().stream())
                .filter(path -> keeps && Files.exists(path))
                .toList();
        if (!keeps) {
            state.discardStaged();
        }
        return Optional.of("The commit of " + Wording.quote(intended.execution().inPass()) + " was left unfinished."
                + state.summary()
                + (staged.isEmpty() ? "" : " The rows that were staged are kept in " + staged + "."));
    }

    /** Closes the checkpoint, and deletes it if the run has succeeded. */
    public void close(boolean succeeded) {
        if (succeeded || writer == null) {
            query(all -> all.commitsWithin(List.of()))
                    .forEach(intended -> abandon(intended).ifPresent(onWarning));
        }
        if (succeeded) {
            // Content that another writer's lock kept from being deleted has no later chance.
            query(CheckpointState::staging).discard();
        }
        try {
            if (writer != null) {
                writer.close(succeeded);
            }
        } catch (MillraceException e) {
            onWarning.accept(e.getMessage());
        }
    }
}
