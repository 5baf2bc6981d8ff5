package io.millrace.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The counted runs of one workload, as a row of a Markdown table. */
record Comparison(Workload workload, long rows, List<Pair> pairs) {
    static final String HEADING = """
            | Workload | Rows | Millrace | DuckDB | Ratio | Millrace CPU | DuckDB CPU | Millrace memory | DuckDB memory |
            |---|--:|--:|--:|--:|--:|--:|--:|--:|""";

    /** Two runs, one straight after the other. */
    record Pair(Usage ours, Usage peer) {}

    String tableRow() {
        return String.format(
                Locale.ROOT,
                "| `%s` | %,d | %.2f s | %.2f s | %.2f | %.1f s | %.1f s | %.0f MB | %.0f MB |",
                workload.label(),
                rows,
                median(pair -> pair.ours().wallSeconds()),
                median(pair -> pair.peer().wallSeconds()),
                median(pair -> pair.ours().wallSeconds() / pair.peer().wallSeconds()),
                median(pair -> pair.ours().cpuSeconds()),
                median(pair -> pair.peer().cpuSeconds()),
                median(pair -> pair.ours().peakMegabytes()),
                median(pair -> pair.peer().peakMegabytes()));
    }

    /** The number of pairs is odd. */
    private double median(ToDoubleFunction<Pair> figure) {
        return pairs.stream().mapToDouble(figure).sorted().toArray()[pairs.size() / 2];
    }
}
