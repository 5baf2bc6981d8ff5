package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a run's finished work has read, and what the run itself has written and removed, by real path. */
final class FileLedger {
    /** The file system's clock may lag a few milliseconds behind ours. */
    static final long CLOCK_LAG_MILLIS = 20;

    private final NavigableMap<String, Entry.Read> reads = new TreeMap<>();
    private final NavigableMap<String, Entry.Read> uncommittedReads = new TreeMap<>();
    private final NavigableMap<String, Entry.Wrote> made = new TreeMap<>();
    private final NavigableMap<String, Entry.Removed> removed = new TreeMap<>();
    private final NavigableMap<Long, Long> unseen = new TreeMap<>();
    private final Map<FileSet, Entry.Scanned> scans = new LinkedHashMap<>();

    void apply(Entry.OfFiles entry) {
        if (entry instanceof Entry.Read read) {
            reads.put(read.file(), read);
            uncommittedReads.remove(read.file());
            removed.remove(read.file());
        } else if (entry instanceof Entry.Wrote wrote) {
            List.of(reads, uncommittedReads, removed).forEach(files -> drop(files, wrote.file()));
            made.put(wrote.file(), wrote);
        } else if (entry instanceof Entry.Removed gone) {
            remove(gone);
        } else if (entry instanceof Entry.Returned returned) {
            removed.remove(returned.file());
        } else if (entry instanceof Entry.Unseen time) {
            addUnseen(time);
        } else if (entry instanceof Entry.Scanned scanned) {
            scans.put(scanned.files(), scanned);
        }
    }

    /** A file that is put aside stays known as read, so that another of its name is seen to be another. */
    private void remove(Entry.Removed gone) {
        removed.put(gone.file(), gone);
        for (Entry.Read read : readsWithin(Path.of(gone.file()))) {
            removed.put(read.file(), new Entry.Removed(read.file(), gone.afterFailure(), read.task()));
        }
        drop(made, gone.file());
        drop(uncommittedReads, gone.file());
        if (!gone.afterFailure()) {
            drop(reads, gone.file());
        }
    }

    private void addUnseen(Entry.Unseen time) {
        long from = time.fromMillis();
        long to = time.toMillis();
        for (Map.Entry<Long, Long> near = unseen.floorEntry(to);
                near != null && near.getValue() >= from - CLOCK_LAG_MILLIS;
                near = unseen.floorEntry(to)) {
            from = Math.min(from, near.getKey());
            to = Math.max(to, near.getValue());
            unseen.remove(near.getKey());
        }
        unseen.put(from, to);
    }

    /** Returns a view of the entries whose paths lie in a folder. */
    static <T> Map<String, T> inside(NavigableMap<String, T> files, String folder) {
        return files.subMap(folder + File.separatorChar, folder + (char) (File.separatorChar + 1));
    }

    private static void drop(NavigableMap<String, ?> files, String path) {
        files.remove(path);
        inside(files, path).clear();
    }

    /** Notes a read that counts for a resume only once its transaction commits. It is not stored. */
    void addUncommitted(Entry.Read read) {
        uncommittedReads.put(read.file(), read);
    }

    /** Returns false if the run has written or read the file again since. */
    boolean isUncommitted(Entry.Read read) {
        return read.equals(uncommittedReads.get(read.file()));
    }

    Optional<Entry.Read> read(Path file) {
        return Optional.ofNullable(uncommittedReads.getOrDefault(file.toString(), reads.get(file.toString())));
    }

    /** Returns the latest read of a file, or of each file in a folder. */
    List<Entry.Read> readsWithin(Path path) {
        Map<String, Entry.Read> found = new TreeMap<>(inside(reads, path.toString()));
        found.putAll(inside(uncommittedReads, path.toString()));
        read(path).ifPresent(read -> found.put(read.file(), read));
        return List.copyOf(found.values());
    }

    List<Entry.Read> reads() {
        return List.copyOf(reads.values());
    }

    List<Entry.Removed> removals() {
        return List.copyOf(removed.values());
    }

    boolean wasRemoved(Path file) {
        return removed.containsKey(file.toString());
    }

    boolean wasPutAside(Path file) {
        return Optional.ofNullable(removed.get(file.toString()))
                .filter(Entry.Removed::afterFailure)
                .isPresent();
    }

    /** Returns whether a file last changed while a program, script or other side effect of the run was at work. */
    boolean changedUnseen(Path file) {
        if (unseen.isEmpty()) {
            return false;
        }
        long changed = InputFiles.changeMillis(file);
        Map.Entry<Long, Long> time = unseen.floorEntry(changed + CLOCK_LAG_MILLIS);
        return time != null && changed <= time.getValue();
    }

    /** Returns whether the run has written the file, or has brought it in with its folder. */
    boolean wasMade(Path file) {
        if (made.containsKey(file.toString()) || changedUnseen(file)) {
            return true;
        }
        for (Path folder = file.getParent(); folder != null && !wasRemoved(file); folder = folder.getParent()) {
            Entry.Wrote wrote = made.get(folder.toString());
            if (wrote != null && InputFiles.changeMillis(file) <= wrote.timeMillis()) {
                return true;
            }
        }
        return false;
    }

    List<Entry.Scanned> scans() {
        return List.copyOf(scans.values());
    }

    /** Returns the fewest entries that add up to this. Folders come before what they hold, and so do not overwrite it. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>(scans.values());
        unseen.forEach((from, to) -> entries.add(new Entry.Unseen(from, to)));
        Set<String> files = new TreeSet<>(made.keySet());
        files.addAll(reads.keySet());
        files.addAll(removed.keySet());
        for (String file : files) {
            Optional.ofNullable(made.get(file)).ifPresent(entries::add);
            Optional.ofNullable(reads.get(file)).ifPresent(entries::add);
            Optional.ofNullable(removed.get(file)).ifPresent(entries::add);
        }
        return entries;
    }
}
