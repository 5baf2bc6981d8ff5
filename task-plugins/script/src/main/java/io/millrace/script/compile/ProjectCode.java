package io.millrace.script.compile;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The JARs and classes that a project's scripts share, and the scripts compiled against them. */
final class ProjectCode {
    private static final int MOST_SCRIPTS = 512;

    private final RecentResults<Key, Build> scripts = new RecentResults<>(MOST_SCRIPTS);
    private final List<Path> jars;
    private final Bytecode shared;
    private @Nullable ClassLoader loader;

    private record Key(String text, Class<?> base, Superclass superclass) {}

    ProjectCode(ProjectFiles files) {
        jars = files.jars().stream().map(ProjectFiles.Stamp::file).toList();
        jars.forEach(ProjectCode::checkJar);
        List<Source> sources = files.sources().stream()
                .map(stamp -> Source.shared(files.folder(), stamp.file(), read(stamp.file())))
                .toList();
        shared = sources.isEmpty()
                ? Bytecode.NONE
                : new Javac(Scripts.class, jars, Bytecode.NONE).compile(sources, ExitRule::check);
    }

    Build compile(String text, Class<?> base, Superclass superclass) {
        if (!shared.errors().isEmpty()) {
            return new Build.Failed(shared.errors());
        }
        return scripts.get(new Key(text, base, superclass), () -> {
            Source own = Source.script(text, base);
            List<Source> sources =
                    superclass.source().isEmpty() ? List.of(own) : List.of(Source.generated(superclass.source()), own);
            Bytecode script = new Javac(base, jars, shared).compile(sources, new ScriptRules(superclass));
            return script.errors().isEmpty() ? new Build.Succeeded(this, script) : new Build.Failed(script.errors());
        });
    }

    /** A script may still be running on a loader that has been dropped, so the garbage collector closes its JARs. */
    synchronized ClassLoader loader() {
        if (loader == null) {
            loader = new MemoryClassLoader(MemoryClassLoader.SHARED, shared, new LibraryClassLoader(jars));
        }
        return loader;
    }

    synchronized void reload() {
        loader = null;
    }

    private static void checkJar(Path jar) {
        try {
            new ZipFile(jar.toFile()).close();
        } catch (IOException failed) {
            throw new MillraceException(
                    "Cannot read " + jar + " as a JAR: " + failed.getMessage() + ". Replace it or remove it.", failed);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (CharacterCodingException failed) {
            throw new MillraceException(file + " is not in UTF-8. Save it in that encoding.", failed);
        } catch (IOException failed) {
            throw MillraceException.cannot("read", file, failed);
        }
    }
}
