package io.millrace.core.preview;

import io.millrace.api.MillraceException;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Previews the components of one package. What a query, a web call or a script has given is kept, and serves the components after
 * it until something changes that it depends on. Thread-safe.
 */
public final class Sampler {
    private final Map<StepPath, Answer> answers = new ConcurrentHashMap<>();

    private record Answer(List<Object> question, Trial trial) {}

    /** Starts nothing yet. Takes whether the user has asked for the queries, web calls and scripts on the way to be run. */
    public Job prepare(Subject subject, boolean asked) {
        return new Job(subject, asked);
    }

    /** One preview. */
    public final class Job {
        private final Subject subject;
        private final boolean asked;
        private volatile @Nullable Trial current;
        private volatile boolean stopped;

        private Job(Subject subject, boolean asked) {
            this.subject = subject;
            this.asked = asked;
        }

        /** Slow. Throws {@link CancellationException} once it has been stopped. */
        public Sample execute() {
            if (subject.component().isInHandler()) {
                return Sample.without(
                        "A handler's data flow needs its event. Put a data viewer on the path, and run the package.",
                        List.of());
            }
            try {
                return sample();
            } catch (MillraceException e) {
                return Sample.without(e.getMessage(), List.of());
            }
        }

        private Sample sample() {
            List<Step> calling =
                    subject.upstream().stream().filter(subject::needsConsent).toList();
            Map<String, Capture> inHand = new LinkedHashMap<>();
            for (Step step : calling) {
                Subject part = subject.at(step.name());
                List<Object> question = List.of(part.bare(), part.limits(), part.configurer(), loopsAround());
                if (asked) {
                    answers.put(part.component(), new Answer(question, run(part, inHand, true)));
                }
                Answer answer = answers.get(part.component());
                if (answer == null || !answer.question().equals(question)) {
                    return Sample.without("", calling.stream().map(Step::name).toList());
                }
                if (answer.trial().error().isPresent() || part.equals(subject)) {
                    return new Report(subject, answer.trial()).sample();
                }
                inHand.put(step.name(), answer.trial().capture());
            }
            return new Report(subject, run(subject, inHand, false)).sample();
        }

        private List<Step> loopsAround() {
            List<Step> loops = new ArrayList<>();
            for (StepPath path = subject.component().parent().parent(); !path.isPackage(); path = path.parent()) {
                loops.add(Subject.quiet(subject.definition().find(path).orElseThrow())
                        .withChildren(List.of()));
            }
            return loops;
        }

        private Trial run(Subject part, Map<String, Capture> inHand, boolean withSecrets) {
            Map<String, Capture> feeding = new LinkedHashMap<>(inHand);
            feeding.keySet().retainAll(part.upstream().stream().map(Step::name).toList());
            Trial trial = new Trial(part, feeding, withSecrets);
            current = trial;
            if (!stopped) {
                trial.execute();
            }
            if (stopped) {
                throw new CancellationException();
            }
            return trial;
        }

        /** From any thread. */
        public void stop() {
            stopped = true;
            Optional.ofNullable(current).ifPresent(Trial::stop);
        }
    }
}
