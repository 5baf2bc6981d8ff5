package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.commit.Doubt;
import io.millrace.core.commit.InDoubtException;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.json.Json;
import io.millrace.core.model.StepPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the earlier run that a new one continues or replaces, and decides whether it may start. */
final class Takeover {
    private final Start start;
    private final OpenPackage open;
    private final Heading fresh;
    private final EntryFormat format;
    private final List<String> warnings = new ArrayList<>();
    private boolean afterFailure;

    Takeover(Start start, OpenPackage open, Heading fresh, EntryFormat format) {
        this.start = start;
        this.open = open;
        this.fresh = fresh;
        this.format = format;
    }

    /** Returns what the new run builds on, or throws {@link MillraceException} if it must not start. */
    Optional<Resumption> choose(Claim claim, List<Path> journals) {
        List<Path> same = journals.stream().filter(claim::hasSameParameters).toList();
        if (same.isEmpty()) {
            same = journals.stream()
                    .filter(journal -> headingOf(journal)
                            .filter(old -> old.isSameRequest(fresh))
                            .isPresent())
                    .toList();
        }
        same.forEach(claim::replace);
        // To start from a task accepts other parameters too. That run keeps its checkpoint, as it may be resumed for
        // its own sake.
        List<Path> candidates = same.isEmpty() && !start.from().isPackage() ? journals : same;
        afterFailure = !candidates.isEmpty();
        if (!start.continues()) {
            same.forEach(this::abandon);
            return Optional.empty();
        }
        if (candidates.isEmpty() && !journals.isEmpty()) {
            headingOf(journals.get(journals.size() - 1))
                    .ifPresent(other -> warnings.add("This run starts afresh. An unfinished one is kept, in which "
                            + String.join(" and ", other.differences(fresh)) + "."));
        }
        Optional<Resumption> earlier = candidates.stream()
                .reduce((older, newer) -> newer)
                .map(journal -> Resumption.read(journal, format))
                .filter(this::isWorthResuming);
        Progress progress = earlier.map(Resumption::progress).orElseGet(Progress::new);
        StartCheck.check(start.from(), open, progress, afterFailure);
        requireAnswers(progress);
        return earlier;
    }

    private static Optional<Heading> headingOf(Path journal) {
        try {
            return Optional.of(Heading.read(Journal.readHeading(journal)));
        } catch (IOException | RuntimeException damaged) {
            return Optional.empty();
        }
    }

    private void abandon(Path journal) {
        try {
            Resumption.read(journal, format)
                    .progress()
                    .intentsWithin(List.of())
                    .forEach(intended -> Checkpoint.abandon(intended)
                            .ifPresent(left -> warnings.add("This run replaces one that was not finished. " + left)));
        } catch (MillraceException damaged) {
            // Starting afresh is the way out of a damaged checkpoint.
        }
    }

    private boolean isWorthResuming(Resumption earlier) {
        List<String> changes = earlier.acceptChanges(open, fresh);
        if (!earlier.hasDoneAny()) {
            return changes.isEmpty() && earlier.hasListedAny();
        }
        if (!changes.isEmpty() && start.from().isPackage()) {
            throw Resumption.refusal(changes);
        }
        return true;
    }

    /** A doubt that needs no evidence is told before anything runs. A task to start from may make it pointless. */
    private void requireAnswers(Progress progress) {
        List<Entry.Intended> intents = progress.intentsWithin(List.of());
        for (String task : start.answers().keySet()) {
            if (intents.stream().noneMatch(intended -> names(task, intended))
                    && passesGivenUp(progress).stream().map(Takeover::nameOf).noneMatch(task::equals)) {
                throw new MillraceException("Nothing is in doubt about " + Wording.quote(task) + "."
                        + Wording.suggest(
                                task,
                                intents.stream()
                                        .map(intended -> intended.execution().inPass())
                                        .toList()));
            }
        }
        List<Doubt> doubts = intents.stream()
                .filter(intended ->
                        intended.state().needsAnswer() && answerTo(intended).isEmpty() && !isSafeToRepeat(intended))
                .map(intended -> new Doubt(
                        intended.execution().inPass(),
                        intended.execution().passes(),
                        intended.state().doubt()))
                .sorted(Comparator.comparing(Doubt::task))
                .toList();
        if (!doubts.isEmpty() && start.from().isPackage()) {
            throw new InDoubtException(doubts);
        }
    }

    /** The user may have set the option since that run. */
    private boolean isSafeToRepeat(Entry.Intended intended) {
        return open.definition()
                .find(StepPath.parse(intended.execution().task()))
                .map(step -> step.options().get("safeToRepeat") instanceof Json.Bool on && on.value())
                .orElse(false);
    }

    private static boolean names(String task, Entry.Intended intended) {
        return task.equals(intended.execution().inPass())
                || task.equals(intended.execution().task());
    }

    /** Returns whether the user has said that the work was done. An answer for one pass wins over one for all. */
    Optional<Boolean> answerTo(Entry.Intended intended) {
        return Optional.ofNullable(start.answers().get(intended.execution().inPass()))
                .or(() -> Optional.ofNullable(
                        start.answers().get(intended.execution().task())));
    }

    /** Returns the unfinished passes that the user has said are done. */
    List<List<String>> passesGivenUp(Progress progress) {
        return progress.unfinishedPasses().stream()
                .filter(pass -> start.answers().getOrDefault(nameOf(pass), false))
                .toList();
    }

    /** Returns what the user calls a pass. The files of called packages are no part of that. */
    static String nameOf(List<String> pass) {
        return pass.stream().filter(segment -> !new File(segment).isAbsolute()).collect(Collectors.joining("/"));
    }

    boolean acceptsChanges() {
        return !start.from().isPackage();
    }

    List<String> warnings() {
        return warnings;
    }
}
