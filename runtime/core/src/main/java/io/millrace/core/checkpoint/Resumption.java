package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonSyntaxException;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/** What an earlier run has left, and whether a new one may build on it. */
record Resumption(Heading heading, Progress progress) {
    private static final String AFRESH = " Run the package without resuming, to start afresh.";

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

    boolean hasFinishedAny() {
        return progress.entries().stream()
                .anyMatch(entry -> entry instanceof Entry.Finished || entry instanceof Entry.Passes);
    }

    boolean hasListedAny() {
        return progress.entries().stream().anyMatch(Entry.Listed.class::isInstance);
    }

    /** Words each parameter and finished task that has changed, and from now on takes those as they are. */
    List<String> acceptChanges(PackageDefinition started, Map<String, String> parameters) {
        List<String> changed = new ArrayList<>();
        for (String name : new TreeSet<>(heading.parameters().keySet())) {
            String before = Objects.requireNonNull(heading.parameters().get(name));
            String now = parameters.get(name);
            if (now != null && !now.equals(before)) {
                changed.add("the parameter " + Wording.quote(name.substring(name.indexOf("::") + 2)) + " was "
                        + Wording.quote(before) + " and is now " + Wording.quote(now));
            }
        }
        Map<String, Optional<PackageDefinition>> packages = new HashMap<>(Map.of("", Optional.of(started)));
        for (var shape : List.copyOf(progress.shapes().entrySet())) {
            Entry.Place place = shape.getKey();
            Optional<String> now = packages.computeIfAbsent(place.file(), Resumption::called)
                    .flatMap(definition -> Digests.ofStep(definition, StepPath.parse(place.task())));
            if (!now.equals(Optional.of(shape.getValue()))) {
                changed.add(describe(place, now.isPresent()));
                now.ifPresentOrElse(shape::setValue, () -> progress.shapes().remove(place));
            }
        }
        return changed;
    }

    private static Optional<PackageDefinition> called(String file) {
        try {
            return Optional.of(PackageFile.read(Path.of(file)).definition());
        } catch (MillraceException unreadable) {
            return Optional.empty();
        }
    }

    private static String describe(Entry.Place place, boolean exists) {
        String file =
                place.file().isEmpty() ? "" : " of " + Path.of(place.file()).getFileName();
        if (place.task().isEmpty()) {
            return exists ? "the parameters" + file + " have changed" : place.file() + " cannot be read";
        }
        return "the finished task " + Wording.quote(place.task()) + file + (exists ? " has changed" : " is gone");
    }

    static MillraceException refusal(List<String> changes) {
        return new MillraceException("The last run cannot be resumed, because " + String.join("; ", changes)
                + ". Choose the task to go on from, with --from TASK or Run From Selected Task." + AFRESH);
    }
}
