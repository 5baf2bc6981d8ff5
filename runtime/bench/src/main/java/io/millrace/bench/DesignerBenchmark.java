package io.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * Times the designer's start-up, dragging and event handling. It starts the real launcher with a {@link DesignerProbe}
 * agent.
 */
@Command(name = "designer", description = "Times the designer beside an empty FlatLaf window. It needs a display.")
final class DesignerBenchmark implements Callable<Integer> {
    private static final int STARTS = 5;
    private static final int TASKS = 1_000;
    private static final int COLUMNS = 25;
    private static final int EVENTS_A_PASS = 3;

    private final Path root;
    private final Path scratch;

    /** How long the window took to be usable, and what the probe measured after that. */
    private record Report(double seconds, List<Double> figures) {}

    DesignerBenchmark(Path root, Path scratch) {
        this.root = root;
        this.scratch = scratch;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(scratch);
        if (new ProcessBuilder(launcher(), "--version")
                        .inheritIO()
                        .redirectOutput(Redirect.DISCARD)
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("Millrace could not be built.");
        }
        String large =
                Files.writeString(scratch.resolve("Large.json"), largePackage()).toString();
        String small =
                Files.writeString(scratch.resolve("Small.json"), loopPackage(1)).toString();
        // The launcher lists the designer's classes in one start, and archives them in the next.
        probe("begin:Untitled", List.of(launcher()));
        probe("start:Untitled", List.of(launcher()));
        double[][] seconds = new double[4][STARTS];
        for (int i = 0; i < STARTS; i++) {
            seconds[0][i] = probe("start:Empty", emptyWindow()).seconds();
            seconds[1][i] = probe("start:Untitled", List.of(launcher())).seconds();
            seconds[2][i] = probe("start:Small", List.of(launcher(), small)).seconds();
            seconds[3][i] = probe("start:Large", List.of(launcher(), large)).seconds();
        }
        double empty = median(seconds[0]);
        double designer = median(seconds[1]);
        System.out.println("| Measure | Result | Goal |\n|---|--:|--:|");
        print("An empty FlatLaf window is usable | %.2f s |", empty);
        print("The designer is usable | %.2f s, %.2f times that | 2.5 times", designer, designer / empty);
        List<Double> welcome = probe("begin:Untitled", List.of(launcher())).figures();
        print("Longest wait for the event thread after that | %.0f ms | 100 ms", welcome.get(0));
        print("New Package shows the canvas and the toolbox | %.0f ms after the click |", welcome.get(1));
        double opened = median(seconds[2]);
        print("Started on a package of two tasks, it is usable | %.2f s, %.2f times |", opened, opened / empty);
        print("A package of %,d tasks opens | %.2f s later | 1 s", TASKS, median(seconds[3]) - opened);
        print(
                "Dragging a task in it | %.0f frames a second | 30",
                probe("drag:Large", List.of(launcher(), large)).figures().get(0));
        for (int events : List.of(100_000, 1_000_000)) {
            Path loop = Files.writeString(scratch.resolve("Events.json"), loopPackage(events / EVENTS_A_PASS + 1));
            List<Double> figures =
                    probe("run:Events", List.of(launcher(), loop.toString())).figures();
            print("%,d events: longest wait for the event thread | %.0f ms | 100 ms", events, figures.get(0));
            print("%,d events: heap in use afterwards | %.0f MB | flat", events, figures.get(1));
        }
        BenchmarkFiles.delete(scratch);
        return CommandLine.ExitCode.OK;
    }

    private static void print(String row, Object... values) {
        System.out.println("| " + String.format(Locale.ROOT, row, values) + " |");
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private String launcher() {
        return root.resolve("millrace").toString();
    }

    private List<String> emptyWindow() {
        return List.of(
                DuckDbProcess.JAVA,
                "-cp",
                root.resolve("target/millrace/lib/flatlaf.jar").toString(),
                EmptyWindow.class.getName());
    }

    private Report probe(String job, List<String> command) throws IOException, InterruptedException {
        Path home = scratch.resolve("home");
        BenchmarkFiles.delete(home);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(root.toFile()).redirectError(Redirect.INHERIT);
        // Relative, because the launcher splits its options at spaces.
        String agent = "-javaagent:runtime/bench/target/probe.jar=" + job;
        if (command.get(0).equals(launcher())) {
            builder.environment().put("MILLRACE_JAVA_OPTIONS", agent);
        } else {
            builder.command(Stream.of(command.subList(0, 1), List.of(agent), command.subList(1, command.size()))
                    .flatMap(List::stream)
                    .toList());
        }
        builder.environment().put("MILLRACE_HOME", home.toString());
        long start = System.nanoTime();
        Process process = builder.start();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            boolean usable = DesignerProbe.USABLE.equals(lines.readLine());
            Report report = new Report(
                    (System.nanoTime() - start) / 1e9,
                    lines.lines().map(Double::valueOf).toList());
            if (process.waitFor() != 0 || !usable) {
                throw new IOException("The window did not get through " + job + ". Is there a display? Try xvfb-run.");
            }
            return report;
        } finally {
            process.destroyForcibly();
        }
    }

    /** Columns of tasks, each after the one above it. */
    private static String largePackage() {
        StringJoiner tasks = new StringJoiner(",\n");
        StringJoiner layout = new StringJoiner(",\n");
        for (int i = 0; i < TASKS; i++) {
            String after = i < COLUMNS ? "" : "\"Task " + (i - COLUMNS) + "\"";
            tasks.add("\"Task " + i
                    + "\": {\"type\": \"log-message\", \"settings\": {\"message\": \"Hello\"}, \"after\": [" + after
                    + "]}");
            layout.add("\"Task " + i + "\": [" + (40 + i % COLUMNS * 260) + ", " + (40 + i / COLUMNS * 120) + "]");
        }
        return "{\"format\": 1, \"tasks\": {" + tasks + "}, \"layout\": {" + layout + "}}";
    }

    private static String loopPackage(int passes) {
        return String.format(Locale.ROOT, """
                {"format": 1, "variables": {"i": {"type": "int"}}, "tasks": {"Loop": {"type": "for-loop",
                 "settings": {"init": "@i = 0", "test": "@i < %d", "assign": "@i = @i + 1"},
                 "tasks": {"Say": {"type": "log-message", "expressions": {"message": "CONCAT(\\"Pass \\", @i)"}}}}}}""", passes);
    }
}
