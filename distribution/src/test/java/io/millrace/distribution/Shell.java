package io.millrace.distribution;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Starts Millrace as a real process, in a working folder and with a home that belong to one test. */
final class Shell {
    private final Path scratch;
    private final Path workingFolder;

    /** Takes an empty folder. */
    Shell(Path scratch) throws IOException {
        this.scratch = scratch.toRealPath();
        this.workingFolder = Files.createDirectory(this.scratch.resolve("my work"));
    }

    static String example(String name) {
        return Checkout.EXAMPLES.resolve(name).toString();
    }

    /** Resolves a name as the process does. */
    Path path(String name) {
        return workingFolder.resolve(name);
    }

    Path userTasks() {
        return scratch.resolve("home/tasks");
    }

    void write(String name, String content) throws IOException {
        Files.createDirectories(path(name).getParent());
        Files.writeString(path(name), content);
    }

    /** Returns the content of each file under a folder, hidden ones too, by its name. */
    Map<String, String> contents(String folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (Path file : Checkout.find(path(folder), "")) {
            contents.put(path(folder).relativize(file).toString(), Files.readString(file));
        }
        return contents;
    }

    Finished millrace(String... arguments) throws IOException, InterruptedException {
        try (Running running = start(arguments)) {
            return running.awaitExit();
        }
    }

    Running start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.awt.headless=true",
                "-Dmillrace.tasks=" + Checkout.BUILT_INS,
                "-Dmillrace.examples=" + Checkout.EXAMPLES,
                "-cp",
                Checkout.LIBRARIES + File.separator + "*",
                "io.millrace.cli.Main"));
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(scratch, "out", ".txt");
        Path err = Files.createTempFile(scratch, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("MILLRACE_HOME", userTasks().getParent().toString());
        // Java announces these on stderr.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return new Running(builder.start(), out, err);
    }
}
