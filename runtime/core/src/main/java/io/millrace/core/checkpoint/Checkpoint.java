package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.secret.SecretNames;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.ParameterValues;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checkpoint of one run. If it can no longer be written, the run is told once and goes on. Thread-safe. */
public final class Checkpoint {
    private final Claim claim;
    private final Heading heading;
    private final Progress progress;
    private final EntryFormat format;
    private final Executor soon;
    private final AtomicLong order;
    private final Map<Cell, Long> restored = new WeakHashMap<>();
    private Consumer<String> onFailure = message -> {};
    private Journal journal;
    private boolean syncDue;
    private boolean over;

    private Checkpoint(Claim claim, Heading heading, Progress progress, EntryFormat format, Executor soon)
            throws IOException {
        this.claim = claim;
        this.heading = heading;
        this.progress = progress;
        this.format = format;
        this.soon = soon;
        this.order = new AtomicLong((long) heading.resumes() << Integer.SIZE);
        this.journal = new Journal(claim.journal(), lines(), heading.resumes() > 0);
    }

    /**
     * Starts a run's checkpoint, in place of any earlier one.
     *
     * @param soon runs work a moment later, so that many entries share one wait for the disk
     * @throws MillraceException if the run must not start
     * @throws IOException if no checkpoint can be kept
     */
    public static Checkpoint open(Start start, OpenPackage open, boolean mayOverlap, Executor soon) throws IOException {
        PackageDefinition definition = open.definition();
        Project project = definition.project();
        String file = start.packageFile().toRealPath().toString();
        Map<String, String> parameters = parametersOf(open);
        EntryFormat format = new EntryFormat(new StoredValues(new SecretNames(
                open.scope().ground().secrets(),
                name -> open.scope().find(name).map(value -> String.valueOf(value.object())))));
        return Claim.make(
                start.folder(),
                Digests.of(file + "\n" + (project == null ? "" : project.environment())),
                Digests.of(parameters.toString()),
                mayOverlap,
                (claim, latest) -> {
                    Optional<Resumption> earlier = latest.filter(journal -> start.continues())
                            .map(journal -> Resumption.read(journal, format))
                            .filter(found -> isWorthResuming(found, start, definition, parameters));
                    Progress progress = earlier.map(Resumption::progress).orElseGet(Progress::new);
                    StartCheck.check(start.from(), open, progress, latest.isPresent());
                    Heading heading = earlier.map(Resumption::heading)
                            .map(old -> new Heading(file, old.started(), old.resumes() + 1, parameters))
                            .orElseGet(() -> new Heading(file, Instant.now(), 0, parameters));
                    return new Checkpoint(claim, heading, progress, format, soon);
                });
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

    private static boolean isWorthResuming(
            Resumption earlier, Start start, PackageDefinition definition, Map<String, String> parameters) {
        List<String> changes = earlier.acceptChanges(definition, parameters);
        if (!earlier.hasFinishedAny()) {
            return changes.isEmpty() && earlier.hasListedAny();
        }
        if (!changes.isEmpty() && start.from().isPackage()) {
            throw Resumption.refusal(changes);
        }
        return true;
    }

    /** Returns when the run that this one continues first started. */
    public Optional<Instant> resumes() {
        return heading.resumes() > 0 ? Optional.of(heading.started()) : Optional.empty();
    }

    /** Returns the mark of the package that was started. */
    public Mark markOf(OpenPackage open, Start start) {
        return KeptMark.ofPackage(this, open, start.from());
    }

    /** Takes what is told, outside any lock, that no more can be written. */
    public synchronized void onFailure(Consumer<String> listener) {
        onFailure = listener;
    }

    synchronized <T> T ask(Function<Progress, T> question) {
        return question.apply(progress);
    }

    long nextOrder() {
        return order.incrementAndGet();
    }

    /** Returns whether a change from the earlier run should be made, and notes that it has been. */
    synchronized boolean restores(Cell cell, Change change) {
        boolean stale = change.isOverwrittenBy(restored.getOrDefault(cell, 0L));
        if (!stale && !change.added()) {
            restored.put(cell, change.order());
        }
        return !stale;
    }

    /** Work that leaves a secret with no name in a variable is not noted, and so runs again. */
    void add(Entry entry) {
        try {
            write(entry, format.write(entry));
        } catch (SecretNames.Nameless e) {
            return;
        } catch (IOException e) {
            onFailure.accept(MillraceException.cannot("write the checkpoint", claim.journal(), e)
                            .getMessage() + " A resume would repeat the tasks that finish from here on.");
        }
    }

    private synchronized void write(Entry entry, Json line) throws IOException {
        if (over) {
            return;
        }
        progress.apply(entry);
        try {
            journal.add(line);
            if (journal.isBloated()) {
                journal.close();
                journal = new Journal(claim.journal(), lines(), true);
            }
        } catch (IOException e) {
            over = true;
            throw e;
        }
        if (!syncDue) {
            syncDue = true;
            soon.execute(this::sync);
        }
    }

    private Stream<Json> lines() {
        return Stream.concat(
                Stream.of(heading.write()), progress.entries().stream().flatMap(entry -> {
                    try {
                        return Stream.of(format.write(entry));
                    } catch (SecretNames.Nameless e) {
                        return Stream.empty();
                    }
                }));
    }

    private void sync() {
        Journal current;
        synchronized (this) {
            syncDue = false;
            current = journal;
        }
        try {
            current.sync();
        } catch (IOException ignored) {
            // It has been replaced or closed meanwhile; a failing disk shows at the next write.
        }
    }

    /** Ends the run, which leaves nothing behind if it has succeeded. */
    public void close(boolean succeeded) {
        synchronized (this) {
            over = true;
        }
        if (!succeeded) {
            sync();
        }
        try (claim) {
            journal.close();
            if (succeeded) {
                claim.discard();
            }
        } catch (IOException e) {
            onFailure.accept(MillraceException.cannot("clear the checkpoint", claim.journal(), e)
                    .getMessage());
        }
    }
}
