package io.millrace.core.plugin;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** One JAR of a tasks folder: the plugins in it that loaded, and why others did not. */
public final class PluginJar {
    private static final String API_VERSION = "1";
    private static final int MOST_PROBLEMS = 20;

    private final Path file;
    private final TasksFolder.Owner owner;
    private final List<PluginType> types = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private PluginJar(Path file, TasksFolder.Owner owner) {
        this.file = file;
        this.owner = owner;
    }

    /** Loads the classes from {@code content}, which is the file itself or a private copy. */
    static PluginJar load(Path file, Path content, TasksFolder.Owner owner) {
        PluginJar jar = new PluginJar(file, owner);
        try {
            try (JarFile archive = new JarFile(content.toFile(), false)) {
                checkVersion(archive.getManifest());
                jar.findPlugins(
                        listedIn(archive),
                        new PluginClassLoader(
                                String.valueOf(file.getFileName()),
                                content.toUri().toURL()));
            }
        } catch (ZipException e) {
            jar.report("It is damaged or not a JAR. Replace or remove it.");
        } catch (IOException e) {
            jar.problems.add(MillraceException.cannot("read", file, e).getMessage());
        } catch (MillraceException e) {
            jar.report(e.getMessage());
        }
        return jar;
    }

    static PluginJar unreadable(Path file, TasksFolder.Owner owner, IOException cause) {
        PluginJar jar = new PluginJar(file, owner);
        jar.problems.add(MillraceException.cannot("read", file, cause).getMessage());
        return jar;
    }

    private static void checkVersion(@Nullable Manifest manifest) {
        String version = manifest == null ? null : manifest.getMainAttributes().getValue("Millrace-Api");
        if (version != null && !version.equals(API_VERSION)) {
            throw new MillraceException("It was built for plugin API " + version + ", and this Millrace has API "
                    + API_VERSION + ". Get a build that matches.");
        }
    }

    /** Not through ServiceLoader, which would open every library on the JAR's Class-Path to look for more. */
    private static List<String> listedIn(JarFile archive) throws IOException {
        ZipEntry list = archive.getEntry("META-INF/services/" + Plugin.class.getName());
        return list == null
                ? List.of()
                : new String(archive.getInputStream(list).readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .map(line -> line.split("#", -1)[0].strip())
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList();
    }

    private void findPlugins(List<String> names, ClassLoader loader) {
        for (int i = 0; i < names.size() && problems.size() < MOST_PROBLEMS; i++) {
            try {
                types.add(PluginType.of(Class.forName(names.get(i), false, loader), this));
            } catch (MillraceException e) {
                report(e.getMessage());
            } catch (UnsupportedClassVersionError e) {
                report("It was compiled for a newer Java than this one, "
                        + Runtime.version().feature() + ".");
            } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
                report("A class in it cannot be loaded: " + e.getMessage() + ". Rebuild it with all that it needs.");
            }
        }
        if (types.isEmpty() && problems.isEmpty()) {
            report("It lists no plugin in META-INF/services/" + Plugin.class.getName() + ".");
        }
    }

    private void report(String problem) {
        problems.add("Cannot load " + file + ". " + problem);
    }

    public Path file() {
        return file;
    }

    public TasksFolder.Owner owner() {
        return owner;
    }

    public List<PluginType> types() {
        return List.copyOf(types);
    }

    /** Returns messages that each name the file. */
    public List<String> problems() {
        return List.copyOf(problems);
    }
}
