package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.checkpoint.Entry.Output;
import io.millrace.core.checkpoint.Entry.Output.Mark;
import io.millrace.core.commit.OutputLog;
import io.millrace.core.staging.FileAction;
import io.millrace.core.staging.FileAppend;
import io.millrace.core.staging.FilePlan;
import io.millrace.core.staging.FileSets;
import io.millrace.core.staging.WorkFiles;
import io.millrace.core.url.UrlPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one execution of a step writes, and whether it can still count on what the skipped steps before it have written. Other passes
 * and failure branches often replace a staging table or work file. Methods throw {@link MillraceException} where it cannot.
 */
public final class StepOutputs implements OutputLog {
    private static final String TABLE = "table:";

    private final StepCheckpoint step;
    private final Checkpoint checkpoint;
    private final Map<Path, String> earlierDigests = new ConcurrentHashMap<>();
    private final List<Output> lostInScope = new CopyOnWriteArrayList<>();
    private volatile @Nullable UnfinishedPass unfinished;
    private volatile boolean changesFiles;

    StepOutputs(StepCheckpoint step) {
        this.step = step;
        this.checkpoint = step.checkpoint().ofRun();
    }

    /** For a pass that an earlier try has begun. */
    void goOn() {
        unfinished = UnfinishedPass.of(step.checkpoint(), step.key()).orElse(null);
    }

    /** For a step that has finished before: makes what has lost its output run again, if nothing else must then be repeated. */
    void beforeSkip() {
        for (Output output : checkpoint.ask(progress -> progress.outputs().within(step.key()))) {
            if (!isLost(output)) {
                continue;
            }
            if (!output.is(Mark.USED)
                    && checkpoint
                            .ask(progress -> progress.finished(output.key()))
                            .filter(done -> !done.committed())
                            .isPresent()) {
                checkpoint.add(new Entry.Forgotten(output.key()));
            } else {
                step.around()
                        .filter(scope -> scope.key().size() == output.scope())
                        .forEach(scope -> scope.outputs().lostInScope.add(output));
            }
        }
    }

    /** A file that the user has put back is not lost. */
    private boolean isLost(Output output) {
        return checkpoint.ask(progress -> progress.outputs()
                        .find(output.key(), output.target())
                        .filter(now -> now.is(Mark.LOST))
                        .isPresent()
                && fileOf(output)
                        .filter(file -> Files.exists(file) && !progress.files().wasMade(file))
                        .isEmpty());
    }

    private static Optional<Path> fileOf(Output output) {
        return output.target().startsWith(TABLE) ? Optional.empty() : Optional.of(Path.of(output.target()));
    }

    private void refuseIfLost(Predicate<Output> needed) {
        if (!step.followsFailure()) {
            step.around()
                    .flatMap(scope -> scope.outputs().lostInScope.stream())
                    .filter(output -> needed.test(output) && isLost(output))
                    .findFirst()
                    .ifPresent(output -> {
                        String target = output.target();
                        throw refusal(
                                fileOf(output).isPresent()
                                        ? target
                                        : "The table " + target.substring(target.indexOf(' ') + 1),
                                output.task());
                    });
        }
    }

    private MillraceException refusal(String what, String writer) {
        return new MillraceException(
                what + " has been changed, by another pass or after the failure, since " + Wording.quote(writer)
                        + " ran. "
                        + (step.isHeldBack()
                                ? "To have that run again after a rollback, set its option safeToRepeat."
                                : "If this task does not need it, resume with --from "
                                        + Wording.quote(step.execution().task())
                                        + ". Otherwise give --from the first task that prepares it, and all from there is done again."));
    }

    void willRead(List<FileSet> files) {
        refuseIfLost(output -> fileOf(output)
                .filter(file -> files.stream().anyMatch(set -> FileSets.overlaps(set, file)))
                .isPresent());
        step.around()
                .filter(scope -> !step.followsFailure())
                .flatMap(scope -> Stream.ofNullable(scope.outputs().unfinished))
                .forEach(pass -> pass.firstForeign(InputFiles.pathsOf(files)).ifPresent(file -> {
                    throw refusal(file.toString(), pass.lastWork().task());
                }));
    }

    /** For a program or script. */
    public void mayReadAnything() {
        refuseIfLost(output -> true);
    }

    @Override
    public void willUse(String database, List<Path> files) {
        refuseIfLost(output -> output.target().startsWith(TABLE + database));
        for (Path file : files) {
            if (checkpoint.ask(progress -> progress.files().read(file)).isPresent()) {
                step.dropInput(file);
                checkpoint.add(new Entry.Wrote(file.toString(), System.currentTimeMillis()));
            }
        }
    }

    /** Tasks spell a table in many ways, so its schema, quotes and letter case do not count. */
    @Override
    public void willWrite(String database, String table, boolean replacesAll) {
        String name = table.substring(table.lastIndexOf('.') + 1).replaceAll("[\"`\\[\\]]", "");
        write(TABLE + database + " " + name.toLowerCase(Locale.ROOT), replacesAll);
    }

    @Override
    public void willWrite(Path file, boolean replacesAll) {
        if (file instanceof UrlPath) {
            return;
        }
        changesFiles = true;
        if (replacesAll && step.isHeldBack()) {
            earlierDigests.put(file, find(file.toString()).map(Output::digest).orElse(""));
        }
        write(file.toString(), replacesAll);
    }

    /** Takes even a plan with nothing to do, as for a folder that is empty already. */
    public void willChange(FilePlan plan) {
        changesFiles = true;
        for (FileAction action : plan.actions()) {
            action.removed().filter(path -> !WorkFiles.contains(path)).ifPresent(path -> clear(path.toString()));
            action.written().ifPresent(path -> willWrite(path, !(action instanceof FileAppend)));
        }
    }

    private Optional<Output> find(String target) {
        return checkpoint.ask(progress -> progress.outputs().find(step.key(), target));
    }

    private void clear(String target) {
        Entry.Cleared cleared = new Entry.Cleared(step.key(), target, step.followsFailure());
        if (!checkpoint.ask(progress -> progress.outputs().affectedBy(cleared)).isEmpty()) {
            checkpoint.add(cleared);
        }
    }

    private void write(String target, boolean replacesAll) {
        if (replacesAll) {
            clear(target);
        }
        if (!step.followsFailure() || step.isHeldBack()) {
            Optional<Output> earlier = find(target);
            step.checkpoint()
                    .add(outputOf(
                            target,
                            earlier.map(Output::digest).orElse(""),
                            earlier.filter(old -> old.is(Mark.CHANGED)).isPresent()));
        }
    }

    private Output outputOf(String target, String digest, boolean changed) {
        return new Output(
                step.key(),
                step.passDepth(),
                step.execution().task(),
                target,
                digest,
                changed ? Set.of(Mark.CHANGED) : Set.of());
    }

    /**
     * Notes what a try has done.
     *
     * @param sideEffectsSince when its side effects began, or 0 if it had none
     */
    void endTry(long sideEffectsSince) {
        long now = System.currentTimeMillis();
        List<Entry> entries = new ArrayList<>();
        if (sideEffectsSince != 0) {
            entries.add(new Entry.Unseen(sideEffectsSince, now));
        }
        if (step.passDepth() > 0 && (changesFiles || sideEffectsSince != 0)) {
            entries.add(new Entry.Worked(step.key(), step.execution().task(), now));
        }
        earlierDigests.forEach((file, earlier) -> {
            String digest = InputFiles.contentDigest(file);
            boolean changed = (!earlier.isEmpty() && !earlier.equals(digest))
                    || find(file.toString()).filter(old -> old.is(Mark.CHANGED)).isPresent();
            entries.add(outputOf(file.toString(), digest, changed));
        });
        earlierDigests.clear();
        if (!entries.isEmpty()) {
            step.checkpoint().add(entries);
        }
    }

    @Override
    public boolean isGone(Path file) {
        return step.isHeldBack()
                && step.checkpoint().equals(checkpoint)
                && !(file instanceof UrlPath)
                && find(file.toString()).filter(output -> !output.is(Mark.LOST)).isEmpty();
    }

    @Override
    public Optional<String> changedInput(boolean any) {
        List<String> transaction = step.around()
                .filter(outer -> !outer.isHeldBack())
                .findFirst()
                .orElse(step)
                .key();
        Set<String> named = checkpoint.ask(progress -> progress.intended(step.key())).stream()
                .flatMap(intended -> intended.inputs().stream())
                .flatMap(entry -> entry instanceof Entry.Read read ? Stream.of(read.file()) : Stream.empty())
                .collect(Collectors.toSet());
        return checkpoint.ask(progress -> progress.outputs().changedWithin(transaction)).stream()
                .map(Output::target)
                .filter(file -> any || named.contains(file))
                .findFirst();
    }
}
