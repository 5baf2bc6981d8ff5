package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.core.checkpoint.state.Digests;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.configure.ResolvedPackage;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.variable.VariableScope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Identifies the step or loop pass of a {@link StepCheckpoint}, and computes the digests by which a resume detects
 * edits to it.
 *
 * @param file the file of a called package, or "" for the top-level package
 * @param pass the pass number, or 0 for the step itself
 * @param label the label of the pass
 * @param digested shared by all executions of the step in one run of its package
 */
record CheckpointedStep(String file, ResolvedPackage open, StepPath path, long pass, String label, Digested digested) {
    /** Remembers that a step's digests are recorded, so that no later pass has to look them up. */
    static final class Digested {
        private final Map<String, Digested> tasks = new ConcurrentHashMap<>();
        private volatile boolean recorded;
    }

    static CheckpointedStep ofPackage(String file, ResolvedPackage open) {
        return new CheckpointedStep(file, open, StepPath.PACKAGE, 0, "", new Digested());
    }

    /** Returns one of this step's tasks or handlers. */
    CheckpointedStep at(StepPath inner) {
        return new CheckpointedStep(
                file, open, inner, 0, "", digested.tasks.computeIfAbsent(inner.name(), name -> new Digested()));
    }

    CheckpointedStep inPass(long number, String passLabel) {
        return new CheckpointedStep(file, open, path, number, passLabel, digested);
    }

    /** Names an execution, given its step and then each step or pass around it. */
    static JournalEntry.ExecutionName nameOf(List<CheckpointedStep> outward) {
        Deque<String> task = new ArrayDeque<>();
        Deque<String> inPass = new ArrayDeque<>();
        Deque<String> labels = new ArrayDeque<>();
        for (CheckpointedStep step : outward) {
            List<StepPath.Segment> path = step.path.segments();
            if (step.pass > 0) {
                inPass.push(Long.toString(step.pass));
                labels.push(step.label);
            } else if (!path.isEmpty()) {
                task.push(path.get(path.size() - 1).toString());
                inPass.push(task.element());
            }
        }
        String name = outward.get(0).open.definition().name();
        return task.isEmpty()
                ? new JournalEntry.ExecutionName(name, name, "")
                : new JournalEntry.ExecutionName(
                        String.join("/", task), String.join("/", inPass), String.join(", ", labels));
    }

    /** Records the digests of the step and of a called package, and with {@code withTasks} those of the step's tasks. */
    void recordDigests(Checkpoint checkpoint, boolean withTasks) {
        if (withTasks || !digested.recorded) {
            recordDigest(checkpoint, path, withTasks);
            if (!file.isEmpty()) {
                recordDigest(checkpoint, StepPath.PACKAGE, false);
            }
            digested.recorded = true;
        }
    }

    private void recordDigest(Checkpoint checkpoint, StepPath at, boolean withTasks) {
        PackageDefinition definition = open.definition();
        JournalEntry.StepLocation place = new JournalEntry.StepLocation(file, at.toString());
        boolean ofStarted = at.isPackage() && file.isEmpty();
        if (!ofStarted && !checkpoint.query(progress -> progress.stepDigests().containsKey(place))) {
            if (!checkpoint.query(progress -> progress.definitions().containsKey(file))) {
                checkpoint.add(new JournalEntry.DefinitionDigests(
                        file, new DefinitionIndex(definition, open.configurer().catalog()).digests()));
            }
            Digests.ofStep(definition, at)
                    .ifPresent(digest -> checkpoint.add(new JournalEntry.StepDigest(place, digest)));
        }
        if (withTasks) {
            definition
                    .find(at)
                    .filter(step -> !step.isDataFlow())
                    .ifPresent(step ->
                            step.children().forEach(task -> recordDigest(checkpoint, at.child(task.name()), true)));
        }
    }

    /** Returns a digest of the step's settings and of the values of all variables that it names. */
    String fingerprint(VariableScope scope) {
        String text = open.definition().find(path).map(Digests::textOf).orElse("");
        StringBuilder values = new StringBuilder(text);
        for (String name : scope.names()) {
            if (DefinitionIndex.mentions(text, DefinitionIndex.shortName(name))) {
                try {
                    scope.find(name)
                            .map(Value::object)
                            .map(TextFormatter::format)
                            .ifPresent(values::append);
                    scope.findTable(name).ifPresent(table -> values.append(table.rows()));
                } catch (MillraceException e) {
                    // The step cannot have used a variable that fails to compute.
                }
            }
        }
        return Digests.of(scope.context().secrets().mask(values.toString()));
    }
}
