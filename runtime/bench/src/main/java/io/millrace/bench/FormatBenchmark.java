package io.millrace.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Times converting the orders from CSV to each file format and back, and fails unless both programs read the same bytes
 * back from Millrace's file as went in.
 */
@Command(
        name = "formats",
        description = "Times writing and reading each file format, beside DuckDB where it has that format.")
final class FormatBenchmark implements Callable<Integer> {
    private static final String HEADING = """
            | Format | Rows | Millrace | Rows a second | DuckDB | Ratio | Millrace memory | DuckDB memory |
            |---|--:|--:|--:|--:|--:|--:|--:|""";

    private static final String PACKAGE = """
            { "format": 1, "name": "Copy", "tasks": { "Copy": { "type": "data-flow", "components": {
              "Read": { "type": "%s", "settings": { "path": "%s"%s } },
              "Write": { "type": "%s", "from": "Read", "settings": { "path": "%s" } } } } } }
            """;

    private static final String COLUMNS = """
            , "columns": [{ "name": "order_id", "type": "long" }, { "name": "customer_id", "type": "int" },
              { "name": "order_date", "type": "date" }, { "name": "email" }, { "name": "product" },
              { "name": "quantity", "type": "int" }, { "name": "unit_price", "type": "decimal(9,2)" },
              { "name": "status" }, { "name": "comment" }]""";

    /** Millrace writes no XML, so the file to read is made by concatenation. */
    private static final String MAKE_XML = """
            COPY (SELECT '<orders>' UNION ALL
              SELECT '<order>' || concat(*COLUMNS(*)) || '</order>' FROM (
                SELECT '<' || alias(COLUMNS(*)) || '>' || replace(replace(COLUMNS(*)::TEXT, '&', '&amp;'), '<', '&lt;')
                  || '</' || alias(COLUMNS(*)) || '>' FROM %s)
              UNION ALL SELECT '</orders>') TO %s (FORMAT csv, HEADER false, QUOTE '')""";

    private final Path root;
    private final Path scratch;

    @Option(names = "--rows", paramLabel = "N", description = "The number of orders.")
    private long rows = 1_000_000;

    @Option(names = "--pairs", paramLabel = "N", description = "How many runs of each count; an odd number.")
    private int pairs = PairedRuns.COUNTED;

    @Option(names = "--memory", paramLabel = "SIZE", description = "Caps Millrace's heap.")
    private String memory = "512m";

    @Parameters(paramLabel = "FORMAT", description = "The formats to time: ${COMPLETION-CANDIDATES}.")
    private List<BenchmarkFormat> formats = List.of(BenchmarkFormat.values());

    FormatBenchmark(Path root, Path scratch) {
        this.root = root;
        this.scratch = scratch;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        OrderGenerator.write(scratch, rows);
        run(List.of(root.resolve("millrace").toString(), "plugins")); // Lets the launcher build.
        System.out.println(HEADING);
        for (BenchmarkFormat format : formats) {
            time(format);
        }
        BenchmarkFiles.delete(scratch);
        return CommandLine.ExitCode.OK;
    }

    private void time(BenchmarkFormat format) throws IOException, InterruptedException {
        String orders =
                DuckDbQueries.ORDERS.replace("{data}", scratch.toString().replace("'", "''"));
        String name = format.fileName("millrace");
        Path file = scratch.resolve(name);
        Path peerFile = scratch.resolve(format.fileName("duckdb"));
        if (format == BenchmarkFormat.XML) {
            run(DuckDbProcess.command(MAKE_XML.formatted(orders, BenchmarkFormat.literal(file))));
        } else {
            compare(
                    format.label() + ", write",
                    PACKAGE.formatted("flat-file-source", "orders.csv", COLUMNS, format.destination(), name),
                    format.peerWrite(orders, peerFile),
                    List.of(file, peerFile));
            BenchmarkFiles.delete(peerFile);
        }
        List<Path> copies = List.of(scratch.resolve("millrace.csv"), scratch.resolve("duckdb.csv"));
        String peerRead = format.peerRead(file, copies.get(1));
        compare(
                format.label() + ", read",
                PACKAGE.formatted(
                        format.source(),
                        name,
                        format.declaresColumns() ? COLUMNS : "",
                        "flat-file-destination",
                        "millrace.csv"),
                peerRead,
                copies);
        for (Path copy : peerRead.isEmpty() ? copies.subList(0, 1) : copies) {
            BenchmarkFiles.requireSameBytes(copy, scratch.resolve("orders.csv"));
            BenchmarkFiles.delete(copy);
        }
        BenchmarkFiles.delete(file);
    }

    private void compare(String label, String definition, String peerSql, List<Path> outputs)
            throws IOException, InterruptedException {
        Path file = Files.writeString(scratch.resolve("copy.json"), definition);
        boolean alone = peerSql.isEmpty();
        // The formats that DuckDB lacks take long enough for one run to tell.
        PairedRuns runs = PairedRuns.measure(alone ? 1 : pairs, () -> {
            for (Path output : outputs) {
                BenchmarkFiles.delete(output);
            }
            ResourceUsage ours =
                    run(List.of(root.resolve("millrace").toString(), "run", file.toString(), "--memory=" + memory));
            return new PairedRuns.Pair(ours, alone ? ours : run(DuckDbProcess.command(peerSql)));
        });
        double seconds = runs.ours(ResourceUsage::wallSeconds);
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.2f s | %,.0f | %s | %s | %.0f MB | %s |%n",
                label,
                rows,
                seconds,
                rows / seconds,
                alone ? "" : String.format(Locale.ROOT, "%.2f s", runs.peer(ResourceUsage::wallSeconds)),
                alone ? "" : String.format(Locale.ROOT, "%.2f", runs.ratio()),
                runs.ours(ResourceUsage::peakMegabytes),
                alone ? "" : String.format(Locale.ROOT, "%.0f MB", runs.peer(ResourceUsage::peakMegabytes)));
    }

    private ResourceUsage run(List<String> command) throws IOException, InterruptedException {
        return ResourceUsage.measure(command, Redirect.DISCARD, scratch);
    }
}
