package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.Checkpoint;
import io.millrace.core.checkpoint.Mark;
import io.millrace.core.checkpoint.Start;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs the package that was started, with its checkpoint. */
record CheckpointedRun(Frame frame, Start start) {
    private static final long SYNC_MILLIS = 200;

    Outcome execute() {
        RunningPackage running = frame.running();
        OpenPackage open = running.open();
        boolean mayOverlap = open.configurer()
                .options(open.definition().root(), StepPath.PACKAGE, open.scope(), new ProblemList())
                .allowOverlap();
        Checkpoint checkpoint;
        try {
            checkpoint = Checkpoint.open(start, open, mayOverlap, this::soon);
        } catch (IOException e) {
            return executeWithout(MillraceException.cannot("keep a checkpoint in", start.folder(), e));
        }
        Outcome outcome = Outcome.FAILURE;
        try {
            StepRun root = running.root(frame, checkpoint.markOf(open, start));
            checkpoint.onFailure(message -> root.tell(EventKind.ON_WARNING, message));
            Optional<String> resuming =
                    checkpoint.resumes().map(since -> "Resuming the run that started at " + describe(since) + ".");
            outcome =
                    running.execute(root, () -> resuming.ifPresent(note -> root.tell(EventKind.ON_INFORMATION, note)));
            return outcome;
        } finally {
            checkpoint.close(outcome == Outcome.SUCCESS);
        }
    }

    /** A plain run needs no checkpoint, but a resume must not quietly repeat what has been done. */
    private Outcome executeWithout(MillraceException cause) {
        String advice = " Set MILLRACE_HOME to a folder that can be written.";
        if (start.continues()) {
            throw new MillraceException(cause.getMessage() + advice, cause);
        }
        StepRun root = frame.running().root(frame, Mark.NONE);
        String warning = cause.getMessage() + " This run cannot be resumed." + advice;
        return frame.running().execute(root, () -> root.tell(EventKind.ON_WARNING, warning));
    }

    private void soon(Runnable work) {
        var unused = frame.running().services().clock().schedule(work, SYNC_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static String describe(Instant time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(time.atZone(ZoneId.systemDefault()));
    }
}
