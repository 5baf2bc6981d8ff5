package io.millrace.core.plugin;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;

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
            checkVersion(content);
            jar.findPlugins(new PluginClassLoader(
                    String.valueOf(file.getFileName()), content.toUri().toURL()));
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

    private static void checkVersion(Path content) throws IOException {
        try (JarFile jar = new JarFile(content.toFile())) {
            Manifest manifest = jar.getManifest();
            String version =
                    manifest == null ? null : manifest.getMainAttributes().getValue("Millrace-Api");
            if (version != null && !version.equals(API_VERSION)) {
                throw new MillraceException("It was built for plugin API " + version + ", and this Millrace has API "
                        + API_VERSION + ". Get a build that matches.");
            }
        }
    }

    private void findPlugins(ClassLoader loader) {
        Iterator<? extends ServiceLoader.Provider<?>> providers =
                ServiceLoader.load(Plugin.class, loader).stream().iterator();
        // One bad entry must not hide the others, and ServiceLoader only tries to get past it.
        while (problems.size() < MOST_PROBLEMS) {
            try {
                if (!providers.hasNext()) {
                    break;
                }
                types.add(PluginType.of(providers.next().type(), this));
            } catch (MillraceException e) {
                report(e.getMessage());
            } catch (UnsupportedClassVersionError e) {
                report("It was compiled for a newer Java than this one, "
                        + Runtime.version().feature() + ".");
            } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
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
