package io.millrace.transfer;

import io.millrace.api.NamePattern;
import io.millrace.api.task.TaskContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps track of the files that a run has found in one folder of a server, so that it deletes none that has arrived
 * after its download. The record lasts across a resume.
 */
final class SeenFiles {
    private static final String ABSENT = "absent";
    private static final String ANY_SIZE = Long.toString(FileTransferClient.Entry.UNKNOWN_SIZE);

    private final TaskContext context;

    /** The key of the globs that have been listed. Followed by a file's name, it is the key of that file's size. */
    private final String key;

    SeenFiles(TaskContext context, String connection, RemoteFolder folder) {
        this.context = context;
        this.key = "file-transfer\n" + connection + "\n" + folder.describe("") + "\n";
    }

    /** Records all the files that match a name or glob now. */
    void addListing(NamePattern pattern, List<FileTransferClient.Entry> files) {
        Map<String, String> notes = new HashMap<>();
        if (pattern.hasWildcards()) {
            notes.put(
                    key,
                    Stream.concat(globs(), Stream.of(pattern.text())).distinct().collect(Collectors.joining("\n")));
        } else {
            notes.put(key + pattern.text(), ABSENT);
        }
        files.forEach(file -> notes.put(key + file.name(), Long.toString(file.size())));
        context.putRunNotes(notes);
    }

    /** Records files that the run itself puts there. */
    void addUploads(List<String> names) {
        context.putRunNotes(names.stream().collect(Collectors.toMap(name -> key + name, name -> ANY_SIZE)));
    }

    /** Returns whether the run has looked for such a file, and found none or one of another size. */
    boolean isNew(FileTransferClient.Entry file) {
        return context.runNote(key + file.name())
                .map(size -> !size.equals(ANY_SIZE) && !size.equals(Long.toString(file.size())))
                .orElseGet(() -> globs().anyMatch(glob -> new NamePattern(glob).matchesFile(file.name())));
    }

    private Stream<String> globs() {
        return context.runNote(key).stream().flatMap(String::lines);
    }
}
