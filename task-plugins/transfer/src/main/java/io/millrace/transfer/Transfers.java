package io.millrace.transfer;

import io.millrace.api.MillraceException;
import io.millrace.api.NamePattern;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.api.task.TaskContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations on files, for one run of the task. */
final class Transfers {
    private static final Schema LISTING = Schema.of(new Field("name", DataType.TEXT), new Field("size", DataType.LONG));

    private final FileTransferTask.Settings settings;
    private final RemoteFolder remote;
    private final TaskContext context;
    private final NamePattern pattern;
    private final Path local;

    /** One file to copy, with what is to be done at each end. */
    private record Copy(
            String name, String target, BooleanSupplier targetExists, Runnable transfer, Runnable removeSource) {}

    Transfers(FileTransferTask.Settings settings, RemoteFolder remote, TaskContext context) {
        this.settings = settings;
        this.remote = remote;
        this.context = context;
        this.pattern = new NamePattern(settings.files());
        this.local = settings.localFolder().path();
    }

    void list() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (FileServer.Entry file : remote.files(pattern)) {
            rows.add(List.of(file.name(), file.size()));
        }
        context.variables().set(settings.variable().name(), new Table(LISTING, rows));
        context.events().information("Listed " + Wording.count(rows.size(), "file") + ".");
    }

    void delete() {
        List<FileServer.Entry> files = some(remote.files(pattern), remote.describe(""));
        for (FileServer.Entry file : files) {
            context.cancellation().throwIfCancelled();
            remote.delete(file.name());
        }
        context.events().information("Deleted " + Wording.count(files.size(), "file") + ".");
    }

    void download() {
        Set<Path> written = new HashSet<>();
        List<Copy> copies = new ArrayList<>();
        for (FileServer.Entry file : some(remote.files(pattern), remote.describe(""))) {
            Path target = localFile(file.name());
            copies.add(new Copy(
                    file.name(),
                    target.toString(),
                    () -> Files.exists(target),
                    () -> fetch(file, target, written),
                    () -> remote.delete(file.name())));
        }
        copy(copies, "Downloaded");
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

    private void fetch(FileServer.Entry file, Path target, Set<Path> written) {
        try {
            if (Files.exists(target) && written.contains(target.toRealPath())) {
                throw new MillraceException(
                        "Two files on the server would both be " + target + " here. Have one renamed.");
            }
            context.replaceFile(target, out -> remote.read(file, out));
            written.add(target.toRealPath());
        } catch (IOException e) {
            throw MillraceException.cannot("write", target, e);
        }
    }

    void upload() {
        List<Copy> copies = new ArrayList<>();
        for (Path file : some(localFiles(), local.toString())) {
            String name = String.valueOf(file.getFileName());
            if (!RemotePaths.isPlainName(name)) {
                throw new MillraceException(Wording.quote(name) + " cannot be a file's name on a server. Rename it.");
            }
            copies.add(new Copy(
                    name,
                    remote.describe(name),
                    () -> remote.find(name).isPresent(),
                    () -> remote.write(file, name),
                    () -> deleteLocal(file)));
        }
        if (!copies.isEmpty()) {
            remote.make();
        }
        copy(copies, "Uploaded");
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

    private <T> List<T> some(List<T> files, String folder) {
        if (files.isEmpty() && !settings.allowNone()) {
            throw new MillraceException("No file in " + folder + " matches " + Wording.quote(pattern.text())
                    + ". Check the folder and \"files\", or set \"allowNone\".");
        }
        return files;
    }

    private void copy(List<Copy> copies, String verb) {
        // All are looked at first, so that a taken name fails the task before it has changed anything.
        List<Copy> due = copies.stream().filter(this::isDue).toList();
        for (int done = 0; done < due.size(); done++) {
            context.cancellation().throwIfCancelled();
            Copy copy = due.get(done);
            copy.transfer().run();
            if (settings.removeSource()) {
                copy.removeSource().run();
            }
            context.events().progress((done + 1) * 100 / due.size(), verb + " " + Wording.quote(copy.name()) + ".");
        }
        int skipped = copies.size() - due.size();
        context.events()
                .information(verb + " " + Wording.count(due.size(), "file")
                        + (skipped == 0 ? "." : ", and skipped " + skipped + " whose target exists."));
    }

    private boolean isDue(Copy copy) {
        context.cancellation().throwIfCancelled();
        if (settings.ifExists() == FileTransferTask.IfExists.OVERWRITE
                || !copy.targetExists().getAsBoolean()) {
            return true;
        }
        if (settings.ifExists() == FileTransferTask.IfExists.FAIL) {
            throw new MillraceException(
                    copy.target() + " exists. Remove it, or set \"ifExists\" to \"skip\" or \"overwrite\".");
        }
        return false;
    }
}
