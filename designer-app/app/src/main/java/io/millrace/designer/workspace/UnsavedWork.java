package io.millrace.designer.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.core.home.Home;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.staging.Staging;
import io.millrace.core.store.PackageFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A copy of changes that have not been saved, so that a crash, or a plugin that ends the process, loses nothing. All slow. */
public final class UnsavedWork {
    private final Path folder;
    private final Path own;

    /**
     * What a designer that is no longer running left behind.
     *
     * @param origin the file that the work belongs to, if it had one
     */
    public record Leftover(Path copy, PackageDefinition definition, Optional<Path> origin) {
        public void discard() {
            delete(copy);
        }
    }

    public UnsavedWork(Home home) {
        this.folder = home.state().resolve("unsaved");
        this.own = folder.resolve(identity(ProcessHandle.current()) + ".json");
    }

    /** Ids are reused, so the start time is a part of who a process is. */
    private static String identity(ProcessHandle process) {
        return process.pid() + "-"
                + process.info()
                        .startInstant()
                        .map(start -> start.getEpochSecond())
                        .orElse(0L);
    }

    public synchronized void keep(PackageDefinition definition, @Nullable Path origin) {
        Staging.replace(
                originOf(own), (origin == null ? "" : origin.toAbsolutePath().toString()).getBytes(UTF_8));
        PackageFile.write(own, definition);
    }

    public synchronized void drop() {
        delete(own);
    }

    public Optional<Leftover> findLeftover() throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder, "[0-9]*-*.json")) {
                for (Path copy : copies) {
                    if (!hasLiveOwner(PackageFile.nameOf(copy))) {
                        String origin = Files.exists(originOf(copy)) ? Files.readString(originOf(copy)) : "";
                        return Optional.of(new Leftover(
                                copy,
                                PackageFile.read(copy).definition(),
                                origin.isEmpty() ? Optional.empty() : Optional.of(Path.of(origin))));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasLiveOwner(String identity) {
        return ProcessHandle.of(Long.parseLong(identity.substring(0, identity.indexOf('-'))))
                .filter(process -> identity(process).equals(identity))
                .isPresent();
    }

    private static Path originOf(Path copy) {
        return copy.resolveSibling(PackageFile.nameOf(copy) + ".origin");
    }

    private static void delete(Path copy) {
        try {
            Files.deleteIfExists(copy);
            Files.deleteIfExists(originOf(copy));
        } catch (IOException e) {
            throw MillraceException.cannot("remove", copy, e);
        }
    }
}
