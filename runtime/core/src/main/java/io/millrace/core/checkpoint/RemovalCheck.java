package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.staging.FileAction;
import io.millrace.core.staging.FileMove;
import io.millrace.core.staging.FilePlan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Keeps a run from moving or deleting input that it has not read. */
public final class RemovalCheck {
    private final Checkpoint checkpoint;
    private final Consumer<String> onWarning;

    public RemovalCheck(StepCheckpoint step, Consumer<String> onWarning) {
        this.checkpoint = step.checkpoint().ofRun();
        this.onWarning = onWarning;
    }

    /** Returns the plan without the files that must stay, or throws {@link MillraceException}. */
    public FilePlan apply(FilePlan plan) {
        return new FilePlan(plan.actions().stream()
                .filter(action ->
                        action.removed().map(path -> mayGo(action, path)).orElse(true))
                .toList());
    }

    private boolean mayGo(FileAction action, Path path) {
        Optional<Entry.Read> read = checkpoint.ask(progress -> progress.files().read(path));
        if (read.flatMap(InputFiles::changed).isPresent()) {
            throw new MillraceException("Refusing to " + action.verb() + " " + path + ": it has changed since "
                    + Wording.quote(read.get().task()) + " read it, so it may hold rows that were not loaded.");
        }
        Optional<String> missed = checkpoint.missedBy(path);
        if (missed.isPresent()) {
            String why = path + " arrived after " + Wording.quote(missed.get()) + " had finished in the earlier run";
            if (read.isPresent()) {
                throw new MillraceException(
                        why + ", and only " + Wording.quote(read.get().task())
                                + " has read it. Load it where it is missing, and then take it away by hand.");
            }
            onWarning.accept(why + ", so it is left for the next run.");
            return false;
        }
        Optional<Path> inside = checkpoint.unreadFiles().isEmpty() || !Files.isDirectory(path)
                ? Optional.empty()
                : checkpoint.unreadFiles().stream()
                        .filter(file -> file.startsWith(path) && Files.exists(file))
                        .findFirst();
        if (inside.isPresent() && action instanceof FileMove) {
            throw new MillraceException("Refusing to move " + path + ": " + inside.get()
                    + " has arrived since the earlier run, and has not been read. Take it out first.");
        }
        return inside.isEmpty();
    }
}
