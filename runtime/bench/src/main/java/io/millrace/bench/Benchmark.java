package io.millrace.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The entry point of the benchmarks. By default it times the order workloads in Millrace and DuckDB, and prints a table
 * for {@code docs/performance.md}.
 */
@Command(
        name = "runtime/bench/run",
        description = "Times the workloads of examples/orders beside DuckDB.",
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    private final Path root = Path.of(System.getProperty("millrace.root"));
    private final Path scratch = root.resolve("runtime/bench/target/scratch");
    private final Path data = scratch.resolve("data");

    @Option(names = "--rows", paramLabel = "N", split = ",", description = "Each number of orders to run with.")
    private List<Long> sizes = List.of(5_000_000L);

    @Option(names = "--pairs", paramLabel = "N", description = "How many runs of each count; an odd number.")
    private int pairs = PairedRuns.COUNTED;

    @Option(names = "--memory", paramLabel = "SIZE", description = "Caps Millrace's heap, as in 512m.")
    private @Nullable String memory;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    @Parameters(paramLabel = "WORKLOAD", description = "The workloads to run.")
    private List<Workload> workloads = List.of(Workload.values());

    private Benchmark() {}

    public static void main(String[] args) {
        Benchmark benchmark = new Benchmark();
        System.exit(new CommandLine(benchmark)
                .addSubcommand(new LoopBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new AppendBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new CSharpBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new DesignerBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new FormatBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new FuzzyBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new LoadBenchmark(benchmark.root, benchmark.scratch))
                .addSubcommand(new SparkBenchmark(benchmark.root, benchmark.scratch))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    System.err.println("error: " + failure.getMessage());
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sizes.stream().anyMatch(rows -> rows < 1)) {
            System.err.println("error: --rows must be 1 or more.");
            return CommandLine.ExitCode.USAGE;
        }
        // Lets the launcher build.
        ResourceUsage.measure(
                List.of(root.resolve("millrace").toString(), "plugins"),
                Redirect.DISCARD,
                Files.createDirectories(scratch));
        System.out.println(WorkloadResult.HEADING);
        for (long rows : sizes) {
            OrderGenerator.write(data, rows);
            for (Workload workload : workloads) {
                System.out.println(
                        new WorkloadResult(workload, rows, PairedRuns.measure(pairs, () -> runPair(workload)))
                                .tableRow());
            }
        }
        BenchmarkFiles.delete(scratch);
        return CommandLine.ExitCode.OK;
    }

    private PairedRuns.Pair runPair(Workload workload) throws IOException, InterruptedException {
        Path ours = scratch.resolve("millrace");
        Path peer = scratch.resolve("duckdb");
        BenchmarkFiles.delete(ours);
        BenchmarkFiles.delete(peer);
        String[] statements =
                workload.statements(data, Files.createDirectories(peer)).toArray(String[]::new);
        PairedRuns.Pair pair = new PairedRuns.Pair(
                ResourceUsage.measure(ourCommand(workload, ours), Redirect.DISCARD, scratch),
                ResourceUsage.measure(DuckDbProcess.command(statements), Redirect.DISCARD, scratch));
        BenchmarkFiles.requireSameFiles(ours, peer);
        return pair;
    }

    private List<String> ourCommand(Workload workload, Path out) {
        List<String> command = new ArrayList<>(List.of(
                root.resolve("millrace").toString(),
                "run",
                root.resolve(workload.file()).toString(),
                "--param=data=" + data,
                "--param=out=" + out));
        if (memory != null) {
            command.add("--memory=" + memory);
        }
        return command;
    }
}
