package io.millrace.control.filesystem;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A path and everything below it, as it was when listed. No link is followed.
 *
 * @param entries the root first, and each folder before what it holds
 */
record Tree(Path root, List<Entry> entries) {
    /** One file, folder or link. */
    record Entry(Path path, Kind kind, long size, FileTime modified) {
        static Entry read(Path path) throws IOException {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return new Entry(path, Kind.of(found), found.size(), found.lastModifiedTime());
        }
    }

    static Tree list(Path root, Cancellation cancellation) throws IOException {
        List<Entry> entries = new ArrayList<>(List.of(Entry.read(root)));
        for (int next = 0; next < entries.size(); next++) {
            if (entries.get(next).kind() == Kind.FOLDER) {
                for (Path child : children(entries.get(next).path())) {
                    cancellation.throwIfCancelled();
                    entries.add(Entry.read(child));
                }
            }
        }
        return new Tree(root, entries);
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Returns where an entry would be if the root were elsewhere. */
    Path relocate(Entry entry, Path newRoot) {
        return newRoot.resolve(root.relativize(entry.path()));
    }

    /** Deletes what was listed, and so nothing that has arrived since. */
    void delete(Cancellation cancellation) throws IOException {
        for (int i = entries.size() - 1; i >= 0; i--) {
            cancellation.throwIfCancelled();
            Path path = entries.get(i).path();
            try {
                Files.deleteIfExists(path);
            } catch (DirectoryNotEmptyException e) {
                throw new MillraceException(
                        "Cannot delete " + path + ": something was put into it meanwhile, and has been kept.", e);
            }
        }
    }
}
