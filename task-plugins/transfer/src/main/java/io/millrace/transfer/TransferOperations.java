package io.millrace.transfer;

import io.millrace.api.MillraceException;
import io.millrace.api.NamePattern;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.api.task.FileChange;
import io.millrace.api.task.TaskContext;
import io.millrace.transfer.FileTransferTask.IfExists;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements download, upload, list and delete for one run of the File Transfer task. */
final class TransferOperations {
    private static final Schema LISTING = Schema.of(new Field("name", DataType.TEXT), new Field("size", DataType.LONG));

    private final FileTransferTask.Settings settings;
    private final RemoteFolder remote;
    private final TaskContext context;
    private final NamePattern pattern;
    private final Path local;
    private final SeenFiles seen;

    /**
     * One file to copy, with what is to be done at each end.
     *
     * @param transfer copies the file, and runs its callback just before the complete copy gets its final name
     */
    private record Copy(
            String name,
            String target,
            BooleanSupplier targetExists,
            Consumer<Runnable> transfer,
            Runnable removeSource) {}

    TransferOperations(FileTransferTask.Settings settings, RemoteFolder remote, TaskContext context) {
        this.settings = settings;
        this.remote = remote;
        this.context = context;
        this.pattern = new NamePattern(settings.files());
        this.local = settings.localFolder().path();
        this.seen = new SeenFiles(context, settings.connection().name(), remote);
    }

    void list() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (FileTransferClient.Entry file : listAndRecord()) {
            rows.add(List.of(file.name(), file.size()));
        }
        context.variables().set(settings.variable().name(), new Table(LISTING, rows));
        context.events().information("Listed " + Wording.count(rows.size(), "file") + ".");
    }

    void delete() {
        List<FileTransferClient.Entry> files = requireMatches(remote.files(pattern), remote.describe(""));
        // A second run would also delete files that have arrived since.
        RemoteChangeTracker tracker =
                new RemoteChangeTracker(context, "deleted", remote.describe(""), "Check which files remain there.");
        int deleted = 0;
        for (FileTransferClient.Entry file : files) {
            context.cancellation().throwIfCancelled();
            if (seen.isNew(file)) {
                context.events()
                        .warning(remote.describe(file.name()) + " has arrived or changed since this run downloaded or"
                                + " listed such files, so it is left for the next run.");
                continue;
            }
            deleted++;
            tracker.make(file.name(), begin -> {
                begin.run();
                remote.delete(file.name());
            });
        }
        context.events().information("Deleted " + Wording.count(deleted, "file") + ".");
    }

    private List<FileTransferClient.Entry> listAndRecord() {
        List<FileTransferClient.Entry> files = remote.files(pattern);
        seen.addListing(pattern, files);
        return files;
    }

    void download() {
        List<FileTransferClient.Entry> files = requireMatches(listAndRecord(), remote.describe(""));
        if (settings.ifExists() == IfExists.FAIL && !settings.removeSource() && !files.isEmpty()) {
            downloadAllOrNone(files);
            return;
        }
        Set<Path> written = new HashSet<>();
        List<Copy> copies = new ArrayList<>();
        for (FileTransferClient.Entry file : files) {
            Path target = localFile(file.name());
            copies.add(new Copy(
                    file.name(),
                    target.toString(),
                    () -> Files.exists(target),
                    beforeRename -> fetch(file, target, written, beforeRename),
                    () -> remote.delete(file.name())));
        }
        report(
                "Downloaded",
                copy(copies, "Downloaded", remote.describe(""), settings.removeSource())
                        .size(),
                copies.size());
    }

    /**
     * Downloads to a staging folder and renames only when all files have arrived, since a retry would fail on files
     * left by a broken run.
     */
    private void downloadAllOrNone(List<FileTransferClient.Entry> files) {
        for (FileTransferClient.Entry file : files) {
            Path target = localFile(file.name());
            if (Files.exists(target)) {
                throw targetExists(target.toString());
            }
        }
        Path staging = context.stageFolder(local);
        List<FileChange> moves = new ArrayList<>();
        for (FileTransferClient.Entry file : files) {
            context.cancellation().throwIfCancelled();
            Path staged = staging.resolve(file.name());
            Path target = localFile(file.name());
            try (FileChannel out = FileChannel.open(staged, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                remote.read(file, Channels.newOutputStream(out));
                out.force(true);
            } catch (FileAlreadyExistsException e) {
                throw nameCollision(target);
            } catch (IOException e) {
                throw MillraceException.cannot("write", target, e);
            }
            moves.add(new FileChange.Move(staged, target, false));
            progress("Downloaded", file.name(), moves.size(), files.size());
        }
        context.changeFiles(moves);
        report("Downloaded", files.size(), files.size());
    }

    /** A name that is plain on the server may still be a drive or a stream on Windows. */
    private Path localFile(String name) {
        try {
            Path file = local.resolve(name);
            if (local.equals(file.getParent()) && name.equals(String.valueOf(file.getFileName()))) {
                return file;
            }
        } catch (InvalidPathException ignored) {
            // It is reported below.
        }
        throw new MillraceException(Wording.quote(name) + " cannot be a file's name on this machine. Have it renamed.");
    }

    private void fetch(FileTransferClient.Entry file, Path target, Set<Path> written, Runnable beforeRename) {
        try {
            if (Files.exists(target) && written.contains(target.toRealPath())) {
                throw nameCollision(target);
            }
            context.replaceFile(target, out -> {
                remote.read(file, out);
                beforeRename.run();
            });
            written.add(target.toRealPath());
        } catch (IOException e) {
            throw MillraceException.cannot("write", target, e);
        }
    }

    private static MillraceException nameCollision(Path target) {
        return new MillraceException("Two files on the server would both be " + target + " here. Have one renamed.");
    }

    void upload() {
        List<Copy> copies = new ArrayList<>();
        for (Path file : requireMatches(localFiles(), local.toString())) {
            String name = String.valueOf(file.getFileName());
            if (!RemotePaths.isPlainName(name)) {
                throw new MillraceException(Wording.quote(name) + " cannot be a file's name on a server. Rename it.");
            }
            copies.add(new Copy(
                    name,
                    remote.describe(name),
                    () -> remote.find(name).isPresent(),
                    beforeRename -> remote.write(file, name, beforeRename),
                    () -> deleteLocal(file)));
        }
        if (!copies.isEmpty()) {
            remote.make();
            seen.addUploads(copies.stream().map(Copy::name).toList());
        }
        boolean removesAtCommit = settings.removeSource() && context.isInTransaction();
        List<Copy> done = copy(copies, "Uploaded", local.toString(), settings.removeSource() && !removesAtCommit);
        if (removesAtCommit && !done.isEmpty()) {
            context.changeFiles(done.stream()
                    .<FileChange>map(copy -> new FileChange.Delete(local.resolve(copy.name())))
                    .toList());
        }
        report("Uploaded", done.size(), copies.size());
    }

    private List<Path> localFiles() {
        try (Stream<Path> entries = pattern.hasWildcards() ? Files.list(local) : Stream.of(localFile(pattern.text()))) {
            return entries.filter(file ->
                            pattern.matchesFile(String.valueOf(file.getFileName())) && Files.isRegularFile(file))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException e) {
            throw MillraceException.cannot("list", local, e);
        }
    }

    private static void deleteLocal(Path file) {
        try {
            Files.delete(file);
        } catch (IOException e) {
            throw MillraceException.cannot("delete", file, e);
        }
    }

    private <T> List<T> requireMatches(List<T> files, String folder) {
        if (files.isEmpty() && !settings.allowNone()) {
            throw new MillraceException("No file in " + folder + " matches " + Wording.quote(pattern.text())
                    + ". Check the folder and \"files\", or set \"allowNone\".");
        }
        return files;
    }

    /** Returns the copies that it has made. */
    private List<Copy> copy(List<Copy> copies, String verb, String folder, boolean removesEach) {
        // Check all targets first, so that an existing one fails the task before it changes anything.
        List<Copy> due = copies.stream().filter(this::shouldCopy).toList();
        RemoteChangeTracker tracker = new RemoteChangeTracker(
                context,
                verb.toLowerCase(Locale.ROOT),
                folder,
                settings.removeSource()
                        ? "Remove the source of each file that has arrived before the task runs again."
                        : "To send only the rest, set \"ifExists\" to \"skip\".");
        for (int done = 0; done < due.size(); done++) {
            context.cancellation().throwIfCancelled();
            Copy copy = due.get(done);
            if (settings.ifExists() == IfExists.FAIL
                    || (settings.ifExists() == IfExists.SKIP && settings.removeSource())) {
                // A second run would fail on the copy, or skip it and leave its source to be copied again later.
                tracker.make(copy.name(), copy.transfer());
                if (removesEach) {
                    tracker.settle(copy.removeSource());
                }
            } else {
                copy.transfer().accept(() -> {});
                if (removesEach) {
                    tracker.begin();
                    copy.removeSource().run();
                }
            }
            progress(verb, copy.name(), done + 1, due.size());
        }
        return due;
    }

    private void progress(String verb, String name, int done, int all) {
        context.events().progress(done * 100 / all, verb + " " + Wording.quote(name) + ".");
    }

    private void report(String verb, int copied, int all) {
        context.events()
                .information(verb + " " + Wording.count(copied, "file")
                        + (copied == all ? "." : ", and skipped " + (all - copied) + " whose target exists."));
    }

    private boolean shouldCopy(Copy copy) {
        context.cancellation().throwIfCancelled();
        if (settings.ifExists() == IfExists.OVERWRITE || !copy.targetExists().getAsBoolean()) {
            return true;
        }
        if (settings.ifExists() == IfExists.FAIL) {
            throw targetExists(copy.target());
        }
        return false;
    }

    private static MillraceException targetExists(String target) {
        return new MillraceException(target + " exists. Remove it, or set \"ifExists\" to \"skip\" or \"overwrite\".");
    }
}
