package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonSyntaxException;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.staging.FileSets;
import io.millrace.core.store.PackageFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What an earlier run has left, and whether a new one may build on it. */
record Resumption(Heading heading, Progress progress) {
    private static final String AFRESH = " Run the package without resuming, to start afresh.";
    private static final int MAX_LISTED = 5;

    static Resumption read(Path journal, EntryFormat format) {
        String refusal = "The checkpoint " + journal + " cannot be resumed. ";
        try {
            List<Json> lines = Journal.read(journal);
            Resumption earlier = new Resumption(Heading.read(lines.get(0)), new Progress());
            lines.stream().skip(1).map(format::read).forEach(earlier.progress()::apply);
            return earlier;
        } catch (IOException e) {
            throw MillraceException.cannot("read the checkpoint", journal, e);
        } catch (RuntimeException e) {
            boolean worded = e instanceof MillraceException && !(e instanceof JsonSyntaxException);
            throw new MillraceException(refusal + (worded ? e.getMessage() : "It is damaged.") + AFRESH, e);
        }
    }

    boolean hasDoneAny() {
        return progress.entries().stream()
                .anyMatch(entry -> entry instanceof Entry.Finished
                        || entry instanceof Entry.Passes
                        || entry instanceof Entry.Intended);
    }

    boolean hasListedAny() {
        return progress.entries().stream().anyMatch(Entry.Listed.class::isInstance);
    }

    /** Words each thing that finished work has used and that has changed, and from now on takes those as they are. */
    List<String> acceptChanges(OpenPackage open, Heading now) {
        List<String> changed = heading.differences(now);
        Map<String, Optional<PackageDefinition>> packages = new HashMap<>(Map.of("", Optional.of(open.definition())));
        Function<String, Optional<PackageDefinition>> reader = file -> called(file, open.definition());
        for (var shape : List.copyOf(progress.shapes().entrySet())) {
            Entry.Place place = shape.getKey();
            Optional<String> digest = packages.computeIfAbsent(place.file(), reader)
                    .flatMap(definition -> Digests.ofStep(definition, StepPath.parse(place.task())));
            if (!digest.equals(Optional.of(shape.getValue()))) {
                changed.add(describe(place, digest.isPresent()));
                digest.ifPresentOrElse(shape::setValue, () -> progress.shapes().remove(place));
            }
        }
        for (Entry.Definitions earlier : List.copyOf(progress.definitions().values())) {
            packages.computeIfAbsent(earlier.file(), reader)
                    .map(definition ->
                            new Definitions(definition, open.configurer().catalog()))
                    .ifPresent(definitions -> acceptDefinitions(earlier, definitions, changed));
        }
        acceptFiles(changed);
        return changed;
    }

    private void acceptDefinitions(Entry.Definitions earlier, Definitions now, List<String> changed) {
        List<Definitions.Item> edited = new ArrayList<>(now.changedSince(earlier.digests()));
        for (Entry.Place place : progress.shapes().keySet()) {
            if (!edited.isEmpty() && place.file().equals(earlier.file())) {
                Set<Definitions.Item> used = now.usedBy(StepPath.parse(place.task()));
                edited.stream()
                        .filter(used::contains)
                        .forEach(
                                item -> changed.add("the " + item.kind() + " " + Wording.quote(item.name()) + ", which "
                                        + taskAt(place) + " used, "
                                        + (item.kind().equals("connection") ? "now leads elsewhere" : "has changed")));
                edited.removeAll(used);
            }
        }
        progress.apply(new Entry.Definitions(earlier.file(), now.digests()));
    }

    /** A file that an unsettled commit writes or removes may have been changed by that. */
    private void acceptFiles(List<String> changed) {
        Set<Path> unsettled = unsettledFiles();
        for (Entry.Read read : progress.files().reads()) {
            Path file = Path.of(read.file());
            if (!unsettled.contains(file) && !progress.files().changedUnseen(file)) {
                InputFiles.changed(read).ifPresent(now -> {
                    changed.add(read.file() + " has changed since " + Wording.quote(read.task()) + " read it");
                    progress.apply(now);
                });
            }
        }
        // While a set's old files are still there, a later task may be about to clear the new ones away with them.
        for (Entry.Scanned scan : progress.files().scans()) {
            Path folder = scan.files().path();
            if (scan.names().stream()
                    .map(folder::resolve)
                    .anyMatch(file ->
                            Files.exists(file) && !progress.files().wasRemoved(file) && !unsettled.contains(file))) {
                arrivals(scan, unsettled)
                        .forEach(file -> changed.add(
                                file + " has arrived since " + Wording.quote(scan.task()) + " read that folder"));
            }
        }
    }

    private Set<Path> unsettledFiles() {
        return progress.intentsWithin(List.of()).stream()
                .flatMap(intended -> intended.state().rest().stream())
                .flatMap(part -> part.files().stream())
                .flatMap(plan -> plan.actions().stream())
                .flatMap(action -> action.paths().stream())
                .collect(Collectors.toSet());
    }

    private List<Path> arrivals(Entry.Scanned scan, Set<Path> unsettled) {
        FileLedger files = progress.files();
        return FileSets.namesIn(scan.files()).stream()
                .filter(name -> !scan.names().contains(name)
                        || files.wasRemoved(scan.files().path().resolve(name)))
                .map(scan.files().path()::resolve)
                .filter(file -> !files.wasMade(file) && !unsettled.contains(file))
                .toList();
    }

    /** Returns the files that a finished step would have taken if they had been there, each with that step's name. */
    Map<Path, String> unreadFiles() {
        Map<Path, String> unread = new HashMap<>();
        Set<Path> unsettled = unsettledFiles();
        progress.files()
                .scans()
                .forEach(scan -> arrivals(scan, unsettled).forEach(file -> unread.put(file, scan.task())));
        return unread;
    }

    private static Optional<PackageDefinition> called(String file, PackageDefinition started) {
        try {
            return Optional.of(PackageFile.read(Path.of(file)).definition().calledBy(started));
        } catch (MillraceException unreadable) {
            return Optional.empty();
        }
    }

    private static String describe(Entry.Place place, boolean exists) {
        if (place.task().isEmpty()) {
            return exists ? "the parameters" + fileOf(place) + " have changed" : place.file() + " cannot be read";
        }
        return taskAt(place) + (exists ? " has changed" : " is gone");
    }

    private static String taskAt(Entry.Place place) {
        return "the finished task " + Wording.quote(place.task()) + fileOf(place);
    }

    private static String fileOf(Entry.Place place) {
        return place.file().isEmpty() ? "" : " of " + Path.of(place.file()).getFileName();
    }

    static MillraceException refusal(List<String> changes) {
        return new MillraceException("The last run cannot be resumed, because "
                + changes.stream().limit(MAX_LISTED).collect(Collectors.joining("; "))
                + (changes.size() > MAX_LISTED
                        ? "; and " + Wording.count(changes.size() - (long) MAX_LISTED, "more change")
                        : "")
                + ". Choose the task to go on from, with --from TASK or Run From Selected Task." + AFRESH);
    }
}
