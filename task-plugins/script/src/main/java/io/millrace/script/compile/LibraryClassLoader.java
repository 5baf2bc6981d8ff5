package io.millrace.script.compile;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Sees the JDK, the API, this plugin and a project's JARs, which may thus be any version of any library. */
final class LibraryClassLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    LibraryClassLoader(List<Path> jars) {
        super("lib", jars.stream().map(LibraryClassLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith("io.millrace.api.") || name.startsWith("io.millrace.script.")
                ? LibraryClassLoader.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
