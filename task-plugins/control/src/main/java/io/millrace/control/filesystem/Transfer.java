package io.millrace.control.filesystem;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Copies and moves files and folders. */
final class Transfer {
    private final Targets targets;
    private final Cancellation cancellation;

    Transfer(Targets targets) {
        this.targets = targets;
        this.cancellation = targets.context().cancellation();
    }

    void copy(Path source, Path target) throws IOException, InterruptedException {
        Path real = source.toRealPath();
        requireApart(real, target);
        copy(Tree.list(real, cancellation), target);
    }

    void move(Path source, Path target) throws IOException, InterruptedException {
        Kind kind = Tree.Entry.read(source).kind();
        if (differOnlyInCase(source, target)) {
            Files.move(source, target, ATOMIC_MOVE);
            return;
        }
        requireApart(RealPaths.keepingLink(source), target);
        if (kind == Kind.FOLDER && Files.exists(target)) {
            copyThenDelete(source, target);
            return;
        }
        Targets.createParent(target);
        try {
            targets.rename(source, target, kind);
        } catch (AtomicMoveNotSupportedException e) {
            copyThenDelete(source, target);
        }
    }

    /** As a move, except that folders are not merged. */
    void rename(Path source, Path target) throws IOException, InterruptedException {
        if (Files.isDirectory(source) && Files.isDirectory(target) && !differOnlyInCase(source, target)) {
            throw new MillraceException("The folder " + target + " already exists. Choose another name.");
        }
        move(source, target);
    }

    /** True only where the file system ignores case, so that the target seems to be taken. */
    private static boolean differOnlyInCase(Path source, Path target) throws IOException {
        String from = source.toString();
        String to = target.toString();
        return !from.equals(to)
                && from.equalsIgnoreCase(to)
                && RealPaths.keepingLink(source).equals(RealPaths.keepingLink(target));
    }

    private static void requireApart(Path realSource, Path target) throws IOException {
        Path realTarget = RealPaths.keepingLink(target);
        if (realTarget.equals(realSource)
                || (Files.exists(realSource) && Files.exists(target) && Files.isSameFile(realSource, target))) {
            throw new MillraceException(
                    "The source and the destination are both " + realSource + ". Choose another destination.");
        }
        if (realTarget.startsWith(realSource) || realSource.startsWith(realTarget)) {
            throw new MillraceException("Cannot put " + realSource + " at " + target
                    + ": one is inside the other. Choose another destination.");
        }
    }

    private void copyThenDelete(Path source, Path target) throws IOException, InterruptedException {
        Tree tree = Tree.list(source, cancellation);
        copy(tree, target);
        for (Tree.Entry entry : tree.entries()) {
            if (entry.kind() != Kind.FOLDER && !entry.equals(Tree.Entry.read(entry.path()))) {
                throw new MillraceException(
                        entry.path()
                                + " changed while it was being copied, so the source has been kept. Move it when nothing writes to it.");
            }
        }
        tree.delete(cancellation);
    }

    private void copy(Tree tree, Path target) throws IOException, InterruptedException {
        for (Tree.Entry entry : tree.entries()) {
            cancellation.throwIfCancelled();
            if (entry.kind() == Kind.SPECIAL) {
                throw new MillraceException(entry.path() + " is " + entry.kind() + ", which cannot be copied.");
            }
            targets.check(tree.relocate(entry, target), entry.kind());
        }
        Targets.createParent(target);
        for (Tree.Entry entry : tree.entries()) {
            cancellation.throwIfCancelled();
            Path to = tree.relocate(entry, target);
            switch (entry.kind()) {
                case FOLDER -> copyFolder(entry.path(), to);
                case LINK ->
                    targets.place(
                            to,
                            Kind.LINK,
                            part -> Files.createSymbolicLink(part, Files.readSymbolicLink(entry.path())));
                default -> targets.place(to, Kind.FILE, part -> copyFile(entry, part));
            }
        }
    }

    /** Keeps a private folder private, but lets its owner fill it. */
    private static void copyFolder(Path from, Path to) throws IOException {
        if (!Files.isDirectory(to)) {
            Files.createDirectories(to);
            copyPermissions(from, to, "rwx------");
        }
    }

    private void copyFile(Tree.Entry from, Path to) throws IOException {
        try (InputStream in = Files.newInputStream(from.path())) {
            Targets.createFile(to, out -> {
                // First, so that a private file's content is never open to others.
                copyPermissions(from.path(), to, "---------");
                targets.pour(in, out, Long.MAX_VALUE);
            });
        }
        Files.setLastModifiedTime(to, from.modified());
    }

    private static void copyPermissions(Path from, Path to, String atLeast) throws IOException {
        if (Files.getFileAttributeView(from, PosixFileAttributeView.class) != null) {
            Set<PosixFilePermission> permissions = new HashSet<>(Files.getPosixFilePermissions(from));
            permissions.addAll(PosixFilePermissions.fromString(atLeast));
            try {
                Files.setPosixFilePermissions(to, permissions);
            } catch (FileSystemException e) {
                // Network shares and FAT disks have no permissions to set, and the copy is still good.
            }
        }
    }
}
