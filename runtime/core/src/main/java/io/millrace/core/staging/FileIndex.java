package io.millrace.core.staging;

import io.millrace.api.FileSet;
import io.millrace.core.url.UrlPath;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Maps real paths to values, and finds the paths that a {@link FileSet} {@linkplain FileSets#overlaps overlaps} without
 * looking at those outside its folder. Not thread-safe.
 */
public final class FileIndex<V> {
    private final Map<Path, V> values = new HashMap<>();

    /** For each folder, its entries that have a value or lead to one. */
    private final Map<Path, Set<Path>> children = new HashMap<>();

    public boolean isEmpty() {
        return values.isEmpty();
    }

    public Optional<V> find(Path file) {
        return Optional.ofNullable(values.get(file));
    }

    public void put(Path file, V value) {
        values.put(file, value);
        if (file instanceof UrlPath) {
            return;
        }
        Path child = file;
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (!children.computeIfAbsent(folder, key -> new HashSet<>()).add(child)) {
                return;
            }
            child = folder;
        }
    }

    /** Removes the paths that the set includes, or that contain its folder. */
    public void removeOverlapping(FileSet set) {
        if (set.path() instanceof UrlPath) {
            values.remove(set.path());
            return;
        }
        FileSet real = FileSets.real(set);
        removeMatches(real.path(), real);
        for (Path around = real.path(); around != null; around = around.getParent()) {
            remove(around);
        }
    }

    private void removeMatches(Path folder, FileSet real) {
        for (Path child : List.copyOf(children.getOrDefault(folder, Set.of()))) {
            if (real.subfolders()) {
                removeMatches(child, real);
            }
            if (FileSets.contains(real, child)) {
                remove(child);
            }
        }
    }

    /** Removes a path's value, and unlinks the folders that led only to it. */
    private void remove(Path file) {
        values.remove(file);
        Path child = file;
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            Set<Path> entries = children.get(folder);
            if (entries == null || values.containsKey(child) || children.containsKey(child)) {
                return;
            }
            entries.remove(child);
            if (entries.isEmpty()) {
                children.remove(folder);
            }
            child = folder;
        }
    }

    public void clear() {
        values.clear();
        children.clear();
    }
}
