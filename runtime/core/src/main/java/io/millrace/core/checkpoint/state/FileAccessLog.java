package io.millrace.core.checkpoint.state;

import io.millrace.api.FileSet;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Tracks which files a run's finished steps have read, and which the run has written or removed, by real path. A resume
 * uses it to tell changed or new input from the run's own output.
 */
public final class FileAccessLog {
    /** The file system's clock may lag a few milliseconds behind ours. */
    public static final long CLOCK_LAG_MILLIS = 20;

    private final NavigableMap<String, JournalEntry.FileRead> reads = new TreeMap<>();
    private final NavigableMap<String, JournalEntry.FileRead> uncommittedReads = new TreeMap<>();
    private final NavigableMap<String, JournalEntry.FileWritten> written = new TreeMap<>();
    private final NavigableMap<String, JournalEntry.FileRemoved> removed = new TreeMap<>();
    private final NavigableMap<Long, Long> sideEffectPeriods = new TreeMap<>();
    private final Map<FileSet, JournalEntry.FolderScanned> scans = new LinkedHashMap<>();
    private final Map<String, String> notes = new HashMap<>();

    void apply(JournalEntry.FileEntry entry) {
        if (entry instanceof JournalEntry.FileRead read) {
            reads.put(read.file(), read);
            uncommittedReads.remove(read.file());
            removed.remove(read.file());
        } else if (entry instanceof JournalEntry.FileWritten wrote) {
            List.of(reads, uncommittedReads, removed).forEach(files -> drop(files, wrote.file()));
            written.put(wrote.file(), wrote);
        } else if (entry instanceof JournalEntry.FileRemoved gone) {
            remove(gone);
        } else if (entry instanceof JournalEntry.FileReturned returned) {
            removed.remove(returned.file());
        } else if (entry instanceof JournalEntry.SideEffectPeriod time) {
            addSideEffectPeriod(time);
        } else if (entry instanceof JournalEntry.FolderScanned scanned) {
            scans.put(scanned.files(), scanned);
        } else if (entry instanceof JournalEntry.Notes noted) {
            notes.putAll(noted.byKey());
        }
    }

    /**
     * A file removed after a failure stays recorded as read, so that a different file of that name shows as a change.
     */
    private void remove(JournalEntry.FileRemoved gone) {
        removed.put(gone.file(), gone);
        for (JournalEntry.FileRead read : readsWithin(Path.of(gone.file()))) {
            removed.put(read.file(), new JournalEntry.FileRemoved(read.file(), gone.afterFailure(), read.task()));
        }
        drop(written, gone.file());
        drop(uncommittedReads, gone.file());
        if (!gone.afterFailure()) {
            drop(reads, gone.file());
        }
    }

    private void addSideEffectPeriod(JournalEntry.SideEffectPeriod time) {
        long from = time.fromMillis();
        long to = time.toMillis();
        for (Map.Entry<Long, Long> near = sideEffectPeriods.floorEntry(to);
                near != null && near.getValue() >= from - CLOCK_LAG_MILLIS;
                near = sideEffectPeriods.floorEntry(to)) {
            from = Math.min(from, near.getKey());
            to = Math.max(to, near.getValue());
            sideEffectPeriods.remove(near.getKey());
        }
        sideEffectPeriods.put(from, to);
    }

    /** Returns a view of the entries whose paths lie in a folder. */
    static <T> Map<String, T> inside(NavigableMap<String, T> files, String folder) {
        return files.subMap(folder + File.separatorChar, folder + (char) (File.separatorChar + 1));
    }

    private static void drop(NavigableMap<String, ?> files, String path) {
        files.remove(path);
        inside(files, path).clear();
    }

    /** Adds a read that counts for a resume only once its transaction commits. It is not stored. */
    public void addUncommitted(JournalEntry.FileRead read) {
        uncommittedReads.put(read.file(), read);
    }

    /** Returns false if the run has written or read the file again since. */
    public boolean isUncommitted(JournalEntry.FileRead read) {
        return read.equals(uncommittedReads.get(read.file()));
    }

    public Optional<JournalEntry.FileRead> read(Path file) {
        return Optional.ofNullable(uncommittedReads.getOrDefault(file.toString(), reads.get(file.toString())));
    }

    /** Returns the latest read of a file, or of each file in a folder. */
    public List<JournalEntry.FileRead> readsWithin(Path path) {
        Map<String, JournalEntry.FileRead> found = new TreeMap<>(inside(reads, path.toString()));
        found.putAll(inside(uncommittedReads, path.toString()));
        read(path).ifPresent(read -> found.put(read.file(), read));
        return List.copyOf(found.values());
    }

    public List<JournalEntry.FileRead> reads() {
        return List.copyOf(reads.values());
    }

    public boolean hasReadsBy(String task) {
        return reads.values().stream().anyMatch(read -> read.task().equals(task));
    }

    public List<JournalEntry.FileRemoved> removals() {
        return List.copyOf(removed.values());
    }

    public boolean wasRemoved(Path file) {
        return removed.containsKey(file.toString());
    }

    public boolean wasRemovedAfterFailure(Path file) {
        return Optional.ofNullable(removed.get(file.toString()))
                .filter(JournalEntry.FileRemoved::afterFailure)
                .isPresent();
    }

    /** Returns whether a file last changed while a program, script or other side effect of the run was at work. */
    public boolean changedBySideEffect(Path file) {
        if (sideEffectPeriods.isEmpty()) {
            return false;
        }
        long changed = FileFingerprints.changeMillis(file);
        Map.Entry<Long, Long> time = sideEffectPeriods.floorEntry(changed + CLOCK_LAG_MILLIS);
        return time != null && changed <= time.getValue();
    }

    /** Returns whether the run has written the file, or has brought it in with its folder. */
    public boolean wasWrittenByRun(Path file) {
        if (written.containsKey(file.toString()) || changedBySideEffect(file)) {
            return true;
        }
        for (Path folder = file.getParent(); folder != null && !wasRemoved(file); folder = folder.getParent()) {
            JournalEntry.FileWritten wrote = written.get(folder.toString());
            if (wrote != null && FileFingerprints.changeMillis(file) <= wrote.timeMillis()) {
                return true;
            }
        }
        return false;
    }

    public Optional<String> note(String key) {
        return Optional.ofNullable(notes.get(key));
    }

    public List<JournalEntry.FolderScanned> scans() {
        return List.copyOf(scans.values());
    }

    /**
     * Returns the fewest entries that rebuild this log. A folder comes before its files, and so does not overwrite
     * them.
     */
    List<JournalEntry> entries() {
        List<JournalEntry> entries = new ArrayList<>(scans.values());
        if (!notes.isEmpty()) {
            entries.add(new JournalEntry.Notes(Map.copyOf(notes)));
        }
        sideEffectPeriods.forEach((from, to) -> entries.add(new JournalEntry.SideEffectPeriod(from, to)));
        Set<String> files = new TreeSet<>(written.keySet());
        files.addAll(reads.keySet());
        files.addAll(removed.keySet());
        for (String file : files) {
            Optional.ofNullable(written.get(file)).ifPresent(entries::add);
            Optional.ofNullable(reads.get(file)).ifPresent(entries::add);
            Optional.ofNullable(removed.get(file)).ifPresent(entries::add);
        }
        return entries;
    }
}
