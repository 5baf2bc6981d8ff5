package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a run's finished work has read, and what the run itself has written and removed, by real path. */
final class FileLedger {
    /** Stands for whatever a program or script may have written. */
    static final String ANY_FILE = "*";

    private static final int MAX_RECENT = 16;

    private final NavigableMap<String, Entry> files = new TreeMap<>();
    private final Map<FileSet, Entry.Scanned> scans = new LinkedHashMap<>();
    private final Set<String> made = new HashSet<>();
    private final Deque<String> recent = new ArrayDeque<>();

    /** Returns false for an entry that is not about files. */
    boolean apply(Entry entry) {
        if (entry instanceof Entry.Read read) {
            files.put(read.file(), read);
            recent.remove(read.file());
            recent.addFirst(read.file());
            if (recent.size() > MAX_RECENT) {
                recent.removeLast();
            }
        } else if (entry instanceof Entry.Wrote wrote) {
            // If it is a folder, what was in it has gone with it.
            files.subMap(wrote.file() + File.separatorChar, wrote.file() + (char) (File.separatorChar + 1))
                    .replaceAll((file, old) -> new Entry.Wrote(file, wrote.removed()));
            files.put(wrote.file(), wrote);
            if (wrote.removed()) {
                made.remove(wrote.file());
            } else {
                made.add(wrote.file());
            }
        } else if (entry instanceof Entry.Scanned scanned) {
            scans.put(scanned.files(), scanned);
        } else {
            return false;
        }
        return true;
    }

    Optional<Entry.Read> read(Path file) {
        return files.get(file.toString()) instanceof Entry.Read read ? Optional.of(read) : Optional.empty();
    }

    List<Entry.Read> reads() {
        return files.values().stream()
                .filter(Entry.Read.class::isInstance)
                .map(Entry.Read.class::cast)
                .toList();
    }

    List<Entry.Read> recentReads() {
        return recent.stream().flatMap(file -> read(Path.of(file)).stream()).toList();
    }

    boolean hasUnknownWrites() {
        return made.contains(ANY_FILE);
    }

    boolean wasRemoved(Path file) {
        return files.get(file.toString()) instanceof Entry.Wrote wrote && wrote.removed();
    }

    /** Returns whether the run has written the file, or a folder around it. */
    boolean wasMade(Path file) {
        for (Path path = file; path != null && !wasRemoved(path); path = path.getParent()) {
            if (made.contains(path.toString())) {
                return true;
            }
        }
        return false;
    }

    List<Entry.Scanned> scans() {
        return List.copyOf(scans.values());
    }

    /** Returns the fewest entries that add up to this. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>(scans.values());
        // Folders come before what they hold, and so do not overwrite it.
        files.forEach((file, entry) -> {
            if (entry instanceof Entry.Read && made.contains(file)) {
                entries.add(new Entry.Wrote(file, false));
            }
            entries.add(entry);
        });
        return entries;
    }
}
