package io.millrace.core.commit;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.core.staging.FileAction;
import io.millrace.core.staging.FilePlan;
import io.millrace.core.staging.FileSets;
import io.millrace.core.staging.WorkFiles;
import io.millrace.core.url.UrlPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Collects the file moves and deletions that are deferred until a container's transaction commits. Thread-safe. */
public final class DeferredFileActions {
    private final List<FileAction> actions = new ArrayList<>();
    private final NavigableMap<Path, String> taskByPath = new TreeMap<>();
    private final Set<Path> removed = new HashSet<>();

    /** Adds a task's plan, or throws {@link MillraceException} if it conflicts with the earlier plans. */
    public synchronized void add(FilePlan plan, String task) {
        // A folder being emptied still holds the files whose moves are deferred, so do not delete those.
        FilePlan rest = new FilePlan(plan.actions().stream()
                .filter(action -> !(action instanceof FileAction.Delete && removed.contains(action.subject())))
                .toList());
        rest.actions().forEach(action -> action.paths().forEach(this::requireUntouched));
        rest.check();
        for (FileAction action : rest.actions()) {
            actions.add(action);
            action.removed().ifPresent(removed::add);
            action.paths().forEach(path -> taskByPath.put(path, task));
        }
    }

    /**
     * Throws {@link MillraceException} if a deferred action will move, delete or replace this path or a parent of it.
     */
    public synchronized void requireUntouched(Path named) {
        if (taskByPath.isEmpty() || named instanceof UrlPath || !named.isAbsolute()) {
            return;
        }
        for (Path path = WorkFiles.realPath(named); path != null; path = path.getParent()) {
            String task = taskByPath.get(path);
            if (task != null) {
                throw new MillraceException(path + " cannot be used here, since " + task
                        + " moves or deletes only when the transaction commits. Put that task before the transaction,"
                        + " or this one after it.");
            }
        }
    }

    /** As {@link #requireUntouched(Path)}, for each file of a set. */
    public synchronized void requireUntouched(FileSet files) {
        requireUntouched(files.path());
        if (!taskByPath.isEmpty() && !(files.path() instanceof UrlPath) && Files.isDirectory(files.path())) {
            FileSet real = FileSets.real(files);
            String folder = real.path().toString();
            // The paths that start like the folder's are adjacent in the map. Windows orders them ignoring case.
            taskByPath.tailMap(real.path(), false).keySet().stream()
                    .takeWhile(path -> path.toString().regionMatches(true, 0, folder, 0, folder.length()))
                    .filter(path -> FileSets.contains(real, path))
                    .findFirst()
                    .ifPresent(this::requireUntouched);
        }
    }

    public synchronized Optional<FilePlan> plan() {
        return actions.isEmpty() ? Optional.empty() : Optional.of(new FilePlan(actions));
    }
}
