package io.millrace.designer.data;

import io.millrace.core.model.StepPath;
import io.millrace.core.preview.Sample;
import io.millrace.core.preview.Sampler;
import io.millrace.core.preview.Subject;
import io.millrace.designer.widget.Background;
import io.millrace.designer.workspace.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/** Keeps a sample of one component in step with the package. Event thread only. */
final class LivePreview {
    /** Long enough for an edit's validation to arrive, and for the arrow keys to pass over a component. */
    private static final int SETTLE_MILLIS = 120;

    private final Workspace workspace;
    private final Runnable onChange;
    private final Background reading = new Background();
    private final Timer settling = new Timer(SETTLE_MILLIS, event -> read(false));
    private final Sampler sampler = new Sampler();
    private @Nullable Subject subject;
    private Sampler.@Nullable Job job;
    private @Nullable Result result;
    private boolean asked;

    /** A sample, with the profile of each of its outputs. */
    record Result(Subject subject, Sample sample, Map<String, Profiled> outputs) {}

    LivePreview(Workspace workspace, Runnable onChange) {
        this.workspace = workspace;
        this.onChange = onChange;
        settling.setRepeats(false);
    }

    /** Takes the component to look at from now on, or null for none. It runs no query, web call or script. */
    void follow(@Nullable StepPath component) {
        Subject now = component == null
                ? null
                : new Subject(
                        workspace.inEnvironment(workspace.definition()),
                        workspace.configurer(),
                        workspace.validation(),
                        component);
        if (Objects.equals(now, subject)) {
            return;
        }
        stop();
        subject = now;
        if (result != null && !result.subject().component().equals(component)) {
            result = null;
        }
        if (now != null) {
            settling.restart();
        }
    }

    /** Reads the rows afresh, running whatever that takes. */
    void ask() {
        workspace.whenValidated(() -> read(true));
    }

    void cancel() {
        read(false);
    }

    private void read(boolean onRequest) {
        stop();
        Subject wanted = subject;
        if (wanted != null) {
            Sampler.Job started = sampler.prepare(wanted, onRequest);
            job = started;
            asked = onRequest;
            reading.replace(
                    () -> resultOf(wanted, started.execute()),
                    this::accept,
                    why -> accept(resultOf(wanted, Sample.without(why, List.of()))));
            onChange.run();
        }
    }

    private static Result resultOf(Subject subject, Sample sample) {
        Map<String, Profiled> outputs = new LinkedHashMap<>();
        sample.outputs().forEach((name, rows) -> outputs.put(name, Profiled.of(rows)));
        return new Result(subject, sample, outputs);
    }

    private void accept(Result fresh) {
        job = null;
        result = fresh;
        onChange.run();
    }

    private void stop() {
        settling.stop();
        if (job != null) {
            job.stop();
            job = null;
        }
        reading.cancel();
    }

    /** Returns the latest result for the component, which is behind the package while another is being read. */
    Optional<Result> result() {
        return Optional.ofNullable(result);
    }

    boolean isReading() {
        return job != null || settling.isRunning();
    }

    boolean isAsking() {
        return job != null && asked;
    }

    Sampler sampler() {
        return sampler;
    }
}
