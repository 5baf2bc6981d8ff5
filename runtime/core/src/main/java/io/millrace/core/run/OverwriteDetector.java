package io.millrace.core.run;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.setting.ConnectionName;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.model.StepPath;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.staging.FileIndex;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Fails a called package that replaces the same file in each pass of its caller's loop, and so loses rows. Validation
 * cannot see this case. A file is forgotten as soon as any step may have used it. Thread-safe.
 */
final class OverwriteDetector {
    private final FileIndex<Writer> unused = new FileIndex<>();

    /** The last writer of a file. Passes are compared by identity, so a retry is not a second pass. */
    private record Writer(String packageFile, StepPath flow, ExecutionPath pass) {}

    /** Records that a data flow is about to replace a file, or throws if that would lose the previous pass's rows. */
    synchronized void willReplace(StepRun flow, Path file, String destination) {
        Optional<ExecutionPath> pass = passOfCaller(flow.executionPath());
        if (pass.isEmpty()) {
            return;
        }
        Writer writer = new Writer(flow.checkpoint().packageFile(), flow.path(), pass.get());
        Writer last = unused.find(file).orElse(null);
        if (last != null
                && last.packageFile().equals(writer.packageFile())
                && last.flow().equals(writer.flow())
                && !last.pass().equals(writer.pass())) {
            throw new MillraceException(Wording.quote(destination) + " would replace " + file + ", which it wrote for "
                    + last.pass().label()
                    + " and which nothing has used since. Turn on Append, or give each pass a name of"
                    + " its own. If only the last pass is wanted, turn on its option keepLastPass.");
        }
        unused.put(file, writer);
    }

    private static Optional<ExecutionPath> passOfCaller(ExecutionPath flow) {
        boolean inCaller = false;
        for (ExecutionPath executionPath = flow;
                executionPath != null && executionPath.kind() != ExecutionPath.Kind.HANDLER;
                executionPath = executionPath.parent()) {
            if (inCaller && executionPath.kind() == ExecutionPath.Kind.PASS) {
                return Optional.of(executionPath);
            }
            inCaller |= executionPath.kind() == ExecutionPath.Kind.PACKAGE;
        }
        return Optional.empty();
    }

    synchronized void recordReads(List<FileSet> read) {
        if (!unused.isEmpty()) {
            read.forEach(unused::removeOverlapping);
        }
    }

    /** Forgets the files that a task may use: those that it names if it names only paths, and otherwise all. */
    synchronized void recordTask(ConfiguredStep task) {
        if (unused.isEmpty() || task.type().isSelfContained()) {
            return;
        }
        List<BoundSettings.Reference> references = task.settings().references();
        List<FileSet> paths = references.stream()
                .flatMap(reference -> reference.path().stream())
                .map(FileSet::of)
                .toList();
        if (paths.isEmpty() || references.stream().anyMatch(reference -> reference.value() instanceof ConnectionName)) {
            unused.clear();
        } else {
            recordReads(paths);
        }
    }

    /** Forgets all files, since a program, script or request may use any. */
    synchronized void recordSideEffect() {
        unused.clear();
    }
}
