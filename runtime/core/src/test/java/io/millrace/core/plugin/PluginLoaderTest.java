package io.millrace.core.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.Plugin;
import io.millrace.api.task.Task;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginLoaderTest {
    private static final String STARTED = "millrace.test.probeStarted";
    private static final String SOURCE = """
        import io.millrace.api.task.*;

        public class Plugins {
            public record None() {}

            @TaskInfo(id = "plain", name = "Plain", description = "")
            public static class Plain implements Task<None> {
                public void execute(None settings, TaskContext context) {}
            }

            @TaskInfo(id = "probe", name = "Probe", description = "")
            public static class Probe extends Plain {
                static {
                    System.setProperty("millrace.test.probeStarted", "yes");
                }
            }

            public static class Unlabelled extends Plain {}

            public static class Library {}

            public static class Orphan extends Library {}
        }
        """;

    @TempDir
    static Path classes;

    @TempDir
    Path folder;

    private String classPath = "";

    private final PluginLoader loader = PluginLoader.fromCopies();

    @BeforeAll
    static void compile() throws Exception {
        Path source = Files.writeString(classes.resolve("Plugins.java"), SOURCE);
        Path api = Path.of(
                Plugin.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", api.toString(), source.toString()))
                .isZero();
    }

    private Path pack(String name, int api, String... listed) throws IOException {
        Path file = folder.resolve(name);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(new JarEntry("META-INF/MANIFEST.MF"));
            jar.write(("Manifest-Version: 1.0\nMillrace-Api: " + api + "\nClass-Path: " + classPath + "\n")
                    .getBytes(UTF_8));
            jar.putNextEntry(new JarEntry("META-INF/services/" + Plugin.class.getName()));
            for (String plugin : listed) {
                jar.write(("Plugins$" + plugin + "\n").getBytes(UTF_8));
            }
            for (String type : List.of("", "$None", "$Plain", "$Probe", "$Unlabelled", "$Orphan")) {
                jar.putNextEntry(new JarEntry("Plugins" + type + ".class"));
                Files.copy(classes.resolve("Plugins" + type + ".class"), jar);
            }
        }
        return file;
    }

    private PluginCatalog load() {
        return loader.load(new PluginFolders(
                List.of(new TasksFolder(folder, TasksFolder.Owner.USER)), Optional.empty(), List.of()));
    }

    @Test
    void aPluginSeesOnlyTheApiAndTheJdk() throws Exception {
        pack("a.jar", 1, "Plain");
        PluginType type = load().find("plain").orElseThrow();
        ClassLoader own = type.implementation().getClassLoader();
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        assertThat(own.loadClass(Task.class.getName())).isSameAs(Task.class);
        assertThat(own.loadClass("java.sql.Driver")).isInterface();
        assertThatThrownBy(() -> own.loadClass(PluginJar.class.getName())).isInstanceOf(ClassNotFoundException.class);
        assertThatThrownBy(() -> own.loadClass("com.fasterxml.jackson.core.JsonFactory"))
                .isInstanceOf(ClassNotFoundException.class);
        ClassLoader during = type.call(() -> Thread.currentThread().getContextClassLoader());
        assertThat(during).isSameAs(own);
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(outer);
    }

    @Test
    void loadingRunsNoCodeOfThePlugin() throws IOException {
        pack("a.jar", 1, "Probe");
        PluginType type = load().find("probe").orElseThrow();
        assertThat(System.getProperty(STARTED)).isNull();
        type.newInstance();
        assertThat(System.clearProperty(STARTED)).isEqualTo("yes");
    }

    @Test
    void badJarsAreNamedAndTheRestLoad() throws IOException {
        Files.writeString(folder.resolve("a.jar"), "junk");
        pack("b.jar", 2, "Probe");
        pack("c.jar", 1);
        pack("d.jar", 1, "Plain");
        pack("e.jar", 1, "Plain", "Plain");
        PluginCatalog catalog = load();
        assertThat(catalog.problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("a.jar", "damaged"),
                                problem -> assertThat(problem).contains("b.jar", "API 2"),
                        problem -> assertThat(problem).contains("c.jar", "lists no plugin"),
                                problem -> assertThat(problem).contains("e.jar is not used", "d.jar"));
        assertThat(catalog.find("plain")).isPresent();
        assertThat(catalog.find("probe")).isEmpty();
    }

    @Test
    void anIdenticalCopyIsNoConflict() throws IOException {
        Files.copy(pack("a.jar", 1, "Plain"), folder.resolve("b.jar"));
        assertThat(load().problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Absent, Absent", "Orphan, Library", "Unlabelled, lacks its @TaskInfo", "None, must implement Task"})
    void aBadEntryDoesNotHideAGoodOne(String entry, String message) throws IOException {
        pack("a.jar", 1, entry, "Plain");
        PluginCatalog catalog = load();
        assertThat(catalog.problems()).singleElement().asString().contains("a.jar", message);
        assertThat(catalog.find("plain")).isPresent();
    }

    @Test
    void reloadsOnlyWhatHasChanged() throws IOException {
        Path jar = pack("a.jar", 1, "Plain");
        PluginType first = load().find("plain").orElseThrow();
        assertThat(load().find("plain")).containsSame(first);
        Files.setLastModifiedTime(pack("a.jar", 1, "Probe"), FileTime.fromMillis(0));
        assertThat(load().types()).map(PluginType::id).contains("probe").doesNotContain("plain");
        Files.delete(jar);
        assertThat(load().find("probe")).isEmpty();
        assertThat(first.newInstance()).isInstanceOf(Task.class);
    }

    @Test
    void librariesOnTheClassPathAreCopiedAndWatchedToo() throws Exception {
        classPath = "my%20libraries/library.jar conf/";
        pack("a.jar", 1, "Orphan");
        Files.writeString(Files.createDirectory(folder.resolve("conf")).resolve("site.txt"), "here");
        assertThat(load().problems()).singleElement().asString().contains("Library");

        Path library = Files.createDirectory(folder.resolve("my libraries")).resolve("library.jar");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(library))) {
            jar.putNextEntry(new JarEntry("Plugins$Library.class"));
            Files.copy(classes.resolve("Plugins$Library.class"), jar);
        }
        assertThat(load().problems()).singleElement().asString().contains("must implement Task");

        pack("a.jar", 1, "Plain");
        PluginType type = load().find("plain").orElseThrow();
        Files.writeString(library, "overwritten");
        ClassLoader own = type.implementation().getClassLoader();
        assertThat(own.loadClass("Plugins$Library").getClassLoader()).isSameAs(own);
        assertThat(own.getResourceAsStream("site.txt")).hasContent("here");
        assertThat(type.newInstance()).isInstanceOf(Task.class);
    }

    @Test
    void aReplacedJarServesThoseWhoHoldItAndIsThenClosedAndDeleted() throws Exception {
        Path jar = pack("a.jar", 1, "Plain");
        List<PluginCatalog> ofRuns = new ArrayList<>(List.of(load()));
        ClassLoader old =
                ofRuns.get(0).find("plain").orElseThrow().implementation().getClassLoader();
        Path copy = Path.of(((URLClassLoader) old).getURLs()[0].toURI());

        Files.writeString(jar, "overwritten");
        assertThat(load().find("plain")).isEmpty();
        System.gc();
        assertThat(old.loadClass("Plugins$Unlabelled").getClassLoader()).isSameAs(old);

        ofRuns.clear();
        for (int tries = 0; tries < 500 && Files.exists(copy); tries++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(copy).doesNotExist();
        assertThatThrownBy(() -> old.loadClass("Plugins$Probe")).isInstanceOf(ClassNotFoundException.class);
    }
}
