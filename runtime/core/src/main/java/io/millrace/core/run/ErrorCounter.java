package io.millrace.core.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts a step's errors for its {@code maxErrors} option. An error counts in every enclosing step, up to the step
 * whose handler absorbed it. Thread-safe.
 */
final class ErrorCounter {
    private final Map<Optional<StepRun>, Long> byAbsorber = new HashMap<>();

    /** For each failure with {@code failParent} or {@code failPackage}, the outermost step that it must fail. */
    private final Set<StepRun> failing = new HashSet<>();

    synchronized void add(@Nullable StepRun absorber, long errors) {
        if (errors > 0) {
            byAbsorber.merge(Optional.ofNullable(absorber), errors, Long::sum);
        }
    }

    synchronized long count() {
        if (byAbsorber.isEmpty()) {
            return 0;
        }
        long count = 0;
        for (long errors : byAbsorber.values()) {
            count += errors;
        }
        return count;
    }

    /** Makes each step that these errors reach fail, up to and including {@code outermost}. */
    synchronized void failUpTo(StepRun outermost) {
        failing.add(outermost);
    }

    /** Returns whether the step must fail, however many errors it allows. */
    synchronized boolean forcesFailure() {
        return !failing.isEmpty();
    }

    /** Marks every error as absorbed by a step, unless an inner step has absorbed it. */
    synchronized void absorbAll(StepRun absorber) {
        Map<Optional<StepRun>, Long> before = Map.copyOf(byAbsorber);
        byAbsorber.clear();
        before.forEach((known, errors) ->
                add(known.filter(nearer -> nearer.runsWithin(absorber)).orElse(absorber), errors));
    }

    /** Adds these errors to an enclosing step's counter, except those that {@code ending} has absorbed. */
    void propagateTo(ErrorCounter outer, @Nullable StepRun ending) {
        if (isEmpty()) {
            return;
        }
        copy().forEach((absorber, errors) -> {
            if (ending == null || !absorber.equals(Optional.of(ending))) {
                outer.add(absorber.orElse(null), errors);
            }
        });
        for (StepRun outermost : failingBeyond(ending)) {
            outer.failUpTo(outermost);
            // A failure that a handler has absorbed still needs an error, or its loop pass would count as finished.
            outer.add(null, outer.count() == 0 ? 1 : 0);
        }
    }

    private synchronized boolean isEmpty() {
        return byAbsorber.isEmpty() && failing.isEmpty();
    }

    private synchronized List<StepRun> failingBeyond(@Nullable StepRun ending) {
        return failing.stream().filter(step -> !step.equals(ending)).toList();
    }

    private synchronized Map<Optional<StepRun>, Long> copy() {
        return Map.copyOf(byAbsorber);
    }

    /** Returns whether there are errors, and the given step has absorbed them all. */
    synchronized boolean endsAt(StepRun step) {
        return byAbsorber.keySet().equals(Set.of(Optional.of(step)))
                && failingBeyond(step).isEmpty();
    }
}
