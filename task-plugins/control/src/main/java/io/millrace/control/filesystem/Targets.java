package io.millrace.control.filesystem;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.api.MillraceException;
import io.millrace.api.task.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes the results of one operation, and decides what they may replace. */
record Targets(TaskContext context, boolean overwrite) {
    private static final int BUFFER_BYTES = 64 * 1024;

    /** Throws unless something of this kind may be put there. Folders merge, and only like replaces like. */
    void check(Path target, Kind kind) throws IOException {
        Kind existing = Kind.at(target).orElse(null);
        if (existing != null && existing != kind) {
            throw new MillraceException(target + " is " + existing + ", which is never replaced by " + kind
                    + ". Remove it or choose another path.");
        }
        if (existing != null && kind != Kind.FOLDER && !overwrite) {
            throw new MillraceException(target + " already exists. Turn on \"Overwrite\" to replace it.");
        }
    }

    /** Writes all of a file or nothing. */
    void write(Path target, TaskContext.Content content) throws IOException {
        check(target, Kind.FILE);
        context.replaceFile(target, out -> {
            content.writeTo(out);
            // Again, since another writer may have had its turn first.
            check(target, Kind.FILE);
        });
    }

    /**
     * Makes a file or link under a hidden name and then renames it. This is for the files of a folder or archive: {@link #write}
     * lists the target's folder each time, which takes seconds for a few thousand.
     */
    void place(Path target, Kind kind, Maker maker) throws IOException, InterruptedException {
        createParent(target);
        Path part = target.resolveSibling("." + UUID.randomUUID() + ".millrace-part");
        try {
            maker.make(part);
            rename(part, target, kind);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    /** Creates something at a path that is free. */
    @FunctionalInterface
    interface Maker {
        void make(Path part) throws IOException;
    }

    /** Renames in one step, or throws {@link java.nio.file.AtomicMoveNotSupportedException}. */
    void rename(Path source, Path target, Kind kind) throws IOException, InterruptedException {
        PathLocks.holding(target, () -> {
            check(target, kind);
            Files.move(source, target, ATOMIC_MOVE);
        });
    }

    /** Creates a file, and returns once its content is on the disk. */
    static void createFile(Path file, TaskContext.Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
            content.writeTo(Channels.newOutputStream(channel));
            channel.force(false);
        }
    }

    /** Copies until the input ends or the most bytes have been copied, looking out for Stop. */
    long pour(InputStream in, OutputStream out, long most) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long total = 0;
        int count;
        while ((count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, most - total))) > 0) {
            context.cancellation().throwIfCancelled();
            out.write(buffer, 0, count);
            total += count;
        }
        return total;
    }

    static void createParent(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent != null) {
            createFolder(parent);
        }
    }

    /** Unlike {@link Files#createDirectories} on Java 17, this accepts a link to a folder. */
    static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }
}
