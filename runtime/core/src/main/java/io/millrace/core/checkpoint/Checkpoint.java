package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.core.commit.CommitState;
import io.millrace.core.commit.Evidence;
import io.millrace.core.commit.Intent;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.json.Json;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.secret.SecretNames;
import io.millrace.core.staging.CrashPoints;
import io.millrace.core.staging.WorkFiles;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.ParameterValues;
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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one run has done. A retry reads it as a resume does, so a run has one even if it keeps no file. If the file can no longer be
 * written, the run is told once, and from then on commits nothing that a resume would repeat. Thread-safe.
 */
public final class Checkpoint {
    private final Progress progress;
    private final @Nullable Checkpoint ofRun;
    private final AtomicLong order = new AtomicLong();
    private final Map<Cell, Long> restored = new WeakHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final UnreadFiles unread = new UnreadFiles();
    private @Nullable CheckpointFile file;
    private @Nullable Resumption earlier;
    private Consumer<String> onWarning = warnings::add;
    private boolean toldOfFailure;

    private Checkpoint(Progress progress, @Nullable Checkpoint ofRun) {
        this.progress = progress;
        this.ofRun = ofRun;
    }

    /** Returns one that ends with the process. */
    public static Checkpoint inMemory() {
        return new Checkpoint(new Progress(), null);
    }

    /** Returns one for work that starts afresh each time, such as an error handler. What that does to files still counts for the run. */
    Checkpoint scratch() {
        return new Checkpoint(new Progress(), ofRun());
    }

    Checkpoint ofRun() {
        return ofRun == null ? this : ofRun;
    }

    /**
     * Starts a run's checkpoint, in place of any earlier one with the same parameters.
     *
     * @param given the full names of the parameters that the user gave
     * @param soon runs work a moment later
     * @throws MillraceException if the run must not start
     * @throws IOException if no checkpoint can be kept
     */
    public static Checkpoint open(Start start, OpenPackage open, Set<String> given, boolean mayOverlap, Executor soon)
            throws IOException {
        Project project = open.definition().project();
        String packageFile = start.packageFile().toRealPath().toString();
        Heading fresh = new Heading(packageFile, Instant.now(), 0, parametersOf(open), Optional.of(given));
        EntryFormat format = new EntryFormat(new StoredValues(new SecretNames(
                open.scope().ground().secrets(),
                name -> open.scope().find(name).map(value -> String.valueOf(value.object())))));
        return Claim.make(
                start.folder(),
                Digests.of(packageFile + "\n" + (project == null ? "" : project.environment())),
                Digests.of(fresh.parameters().toString()),
                mayOverlap,
                (claim, journals) -> {
                    Takeover takeover = new Takeover(start, open, fresh, format);
                    Optional<Resumption> earlier = takeover.choose(claim, journals);
                    Checkpoint checkpoint =
                            new Checkpoint(earlier.map(Resumption::progress).orElseGet(Progress::new), null);
                    checkpoint.warnings.addAll(takeover.warnings());
                    earlier.ifPresent(found -> checkpoint.continueFrom(found, takeover));
                    Heading heading = earlier.map(Resumption::heading)
                            .map(old -> new Heading(
                                    packageFile, old.started(), old.resumes() + 1, fresh.parameters(), fresh.given()))
                            .orElse(fresh);
                    checkpoint.file = new CheckpointFile(claim, heading, checkpoint.progress, format, soon);
                    return checkpoint;
                });
    }

    private void continueFrom(Resumption found, Takeover takeover) {
        earlier = found;
        order.set((long) (found.heading().resumes() + 1) << Integer.SIZE);
        for (Entry.Intended intended : progress.intentsWithin(List.of())) {
            takeover.answerTo(intended).ifPresent(done -> answer(intended, done));
        }
        takeover.passesGivenUp(progress).forEach(this::giveUp);
        unread.addArrivals(found, !takeover.acceptsChanges());
    }

    private void giveUp(List<String> pass) {
        progress.intentsWithin(pass).forEach(intended -> abandon(intended).ifPresent(warnings::add));
        long number = Long.parseLong(pass.get(pass.size() - 1));
        List<String> loop = pass.subList(0, pass.size() - 1);
        // A file that comes back under that name is then a new one.
        progress.listed(loop)
                .filter(listed -> !listed.folder().isEmpty())
                .map(listed -> WorkFiles.realPath(Path.of(
                        listed.folder(),
                        listed.passes().get(Math.toIntExact(number - 1)).label())))
                .filter(Files::notExists)
                .ifPresent(file -> add(new Entry.Removed(file.toString(), false, "")));
        add(new Entry.Passes(loop, number, number, Changes.NONE));
    }

    /** The answer is about the part that is open or, if none is, about the whole step. */
    private void answer(Entry.Intended intended, boolean done) {
        CommitState state = intended.state();
        int all = state.intent().parts().size();
        CommitState settled = state.at(state.open() ? state.committed() + (done ? 1 : 0) : done ? all : 0, false);
        if (settled.isComplete() || settled.isVoid()) {
            state.discardStaged();
        }
        Intent old = state.intent();
        Intent accepted = state.open() ? old : new Intent(old.parts(), old.rows(), old.results(), true, "", false);
        progress.apply(new Entry.Intended(
                intended.key(),
                intended.execution(),
                new CommitState(accepted, state.committed(), state.open()),
                intended.changes(),
                intended.inputs()));
        add(StepCommitLog.entriesFor(intended, settled));
    }

    /** A changed password is the very reason for many a resume, so sensitive parameters do not count. */
    private static Map<String, String> parametersOf(OpenPackage open) {
        Map<String, String> values = new TreeMap<>();
        for (ParameterValues.Declared declared : ParameterValues.of(open.definition())) {
            if (!declared.parameter().sensitive()) {
                open.scope()
                        .find(declared.fullName())
                        .map(Value::object)
                        .map(TextFormatter::format)
                        .ifPresent(text -> values.put(
                                declared.fullName(),
                                open.scope().ground().secrets().mask(text)));
            }
        }
        return values;
    }

    /** Returns when the run that this one continues first started. */
    public Optional<Instant> resumes() {
        return Optional.ofNullable(earlier).map(found -> found.heading().started());
    }

    /** Returns whether a later run can read it. */
    boolean isStored() {
        return file != null;
    }

    /** Returns the place of the package that was started. */
    public StepCheckpoint ofPackage(OpenPackage open, StepPath from) {
        return StepCheckpoint.ofPackage(this, open, from);
    }

    /** Takes what is told the warnings so far, and outside any lock the later ones. */
    public void onWarning(Consumer<String> listener) {
        onWarning = listener;
        warnings.forEach(listener);
    }

    synchronized <T> T ask(Function<Progress, T> question) {
        return question.apply(progress);
    }

    UnreadFiles unread() {
        return unread;
    }

    synchronized void noteNamed(Path named, String task) {
        unread.addNamed(named, task, progress.files());
    }

    synchronized void addUncommitted(Entry.Read read) {
        progress.files().addUncommitted(read);
    }

    long nextOrder() {
        return ofRun().order.incrementAndGet();
    }

    /** Returns whether a change from the earlier run should be made, and notes that it has been. */
    synchronized boolean restores(Cell cell, Change change) {
        boolean stale = change.isOverwrittenBy(restored.getOrDefault(cell, 0L));
        if (!stale && !change.added()) {
            restored.put(cell, change.order());
        }
        return !stale;
    }

    /** For a variable that has been put back, and whose changes will be made again. */
    synchronized void unrestore(Cell cell) {
        restored.remove(cell);
    }

    void add(Entry entry) {
        add(List.of(entry));
    }

    void add(List<Entry> entries) {
        add(entries, false);
    }

    /**
     * Records what has happened. If that cannot be stored, the run is warned.
     *
     * @param later whether a kill in the next moment may lose it, with all that follows
     */
    void add(List<Entry> entries, boolean later) {
        try {
            write(entries, true, later);
        } catch (CancellationException closed) {
            // Only a step that was abandoned outlasts its run.
        } catch (MillraceException e) {
            if (isFirstFailure()) {
                onWarning.accept(e.getMessage() + " From here on, nothing is committed that a resume would repeat.");
            }
        }
    }

    private synchronized boolean isFirstFailure() {
        boolean first = !toldOfFailure;
        toldOfFailure = true;
        return first;
    }

    /** Records what must be on the disk before anything else happens, or throws {@link MillraceException}. */
    void addDurably(List<Entry> entries) {
        write(entries, false, false);
        if (file != null) {
            file.sync();
        }
    }

    /** Work that leaves a secret with no name in a variable is not noted as finished. */
    private void write(List<Entry> entries, boolean hasHappened, boolean later) {
        if (ofRun != null) {
            List<Entry> ofFiles = entries.stream()
                    .filter(entry -> entry instanceof Entry.Wrote
                            || entry instanceof Entry.Removed
                            || entry instanceof Entry.Unseen)
                    .map(entry -> entry instanceof Entry.Removed removed
                            ? new Entry.Removed(removed.file(), true, "")
                            : entry)
                    .toList();
            if (!ofFiles.isEmpty()) {
                ofRun.add(ofFiles);
            }
        }
        CheckpointFile stored = file;
        List<Entry> kept = entries;
        List<Json> lines = new ArrayList<>(entries.size());
        if (stored != null) {
            kept = new ArrayList<>(entries.size());
            for (Entry entry : entries) {
                try {
                    lines.add(stored.format().write(entry));
                    kept.add(entry);
                } catch (SecretNames.Nameless e) {
                    // It runs again or, if it has committed, its intent stays and says so.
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
                    kept.forEach(progress::apply);
                }
            }
        }
        CrashPoints.reach("after a journal entry");
    }

    /** Gives up a commit that no run will finish, and returns what the user must know of it. */
    static Optional<String> abandon(Entry.Intended intended) {
        CommitState state = intended.state();
        if (state.isComplete() || state.intent().parts().size() == 1) {
            state.discardStaged();
            return Optional.empty();
        }
        // Rows that a source has taken out of its database may now be nowhere else.
        boolean keeps = state.intent().parts().stream()
                .anyMatch(part -> part.evidence() instanceof Evidence.InDatabase
                        && part.components().isEmpty());
        List<Path> staged = state.rest().stream()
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

    /** Ends the run, which leaves nothing behind if it has succeeded. */
    public void close(boolean succeeded) {
        if (succeeded || file == null) {
            ask(all -> all.intentsWithin(List.of()))
                    .forEach(intended -> abandon(intended).ifPresent(onWarning));
        }
        try {
            if (file != null) {
                file.close(succeeded);
            }
        } catch (MillraceException e) {
            onWarning.accept(e.getMessage());
        }
    }
}
