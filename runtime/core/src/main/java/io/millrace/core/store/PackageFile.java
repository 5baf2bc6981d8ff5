package io.millrace.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.core.json.JsonDocument;
import io.millrace.core.json.JsonSyntaxException;
import io.millrace.core.json.TextPosition;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.problem.Problem;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.staging.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A package as it was read from, or written to, a file. */
public final class PackageFile {
    private static final int MAX_MEBIBYTES = 32;
    private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

    private final Path path;
    private final byte[] bytes;
    private final JsonDocument document;
    private final PackageReader reader = new PackageReader();
    private final PackageDefinition definition;

    private PackageFile(Path path, byte[] bytes) {
        this.path = path;
        this.bytes = bytes;
        try {
            this.document = JsonDocument.parse(bytes);
        } catch (JsonSyntaxException e) {
            throw new InvalidFileException(List.of(place(e.position()) + "error: " + e.getMessage()));
        }
        ProblemList problems = new ProblemList();
        this.definition = reader.read(document.root(), nameOf(path), problems);
        if (problems.errorCount() > 0) {
            throw new InvalidFileException(
                    problems.all().stream().map(this::describe).toList());
        }
    }

    /** Reads a file, or throws a {@link MillraceException} that has a line for each problem. */
    public static PackageFile read(Path path) {
        try {
            return new PackageFile(path, bytesOf(path));
        } catch (IOException e) {
            throw MillraceException.cannot("read", path, e);
        }
    }

    /** Replaces the file in one step. */
    public static PackageFile write(Path path, PackageDefinition definition) {
        // Reading it back first means that no save can leave a file which does not open.
        PackageFile written =
                new PackageFile(path, PackageWriter.write(definition).getBytes(UTF_8));
        Staging.replace(path, written.bytes);
        return written;
    }

    /** Returns the file's name without {@code .json}, which names a package that has no name of its own. */
    public static String nameOf(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("(?i)(?<=.)\\.json$", "");
    }

    private static byte[] bytesOf(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new MillraceException(path + " is larger than a package can be, " + MAX_MEBIBYTES + " MiB.");
            }
            return bytes;
        }
    }

    /** Returns the path as the user gave it. */
    public Path path() {
        return path;
    }

    /** Returns the folder to which the package's paths are relative. */
    public Path folder() {
        return Objects.requireNonNull(path.toAbsolutePath().normalize().getParent());
    }

    public PackageDefinition definition() {
        return definition;
    }

    /** Returns whether writing the file now would lose what someone else has put there. */
    public boolean hasChangedOnDisk() {
        try {
            return !Arrays.equals(bytes, bytesOf(path));
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw MillraceException.cannot("read", path, e);
        }
    }

    /** Words a problem as compilers do, so that editors and terminals can jump to it. */
    public String describe(Problem problem) {
        List<String> pointer = new ArrayList<>(reader.pointerTo(problem.step()));
        pointer.addAll(problem.pointer());
        return place(document.locate(pointer)) + problem.severity().name().toLowerCase(Locale.ROOT) + ": "
                + problem.describe();
    }

    private String place(TextPosition position) {
        return path + ":" + position.line() + ":" + position.column() + ": ";
    }
}
