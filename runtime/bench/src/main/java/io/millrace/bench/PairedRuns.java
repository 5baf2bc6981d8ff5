package io.millrace.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Holds an odd number of alternating runs of Millrace and a baseline program (the peer), and computes their medians.
 */
record PairedRuns(List<Pair> pairs) {
    static final int COUNTED = 5;

    /** Two runs, one straight after the other. */
    record Pair(ResourceUsage ours, ResourceUsage peer) {}

    interface PairRunner {
        Pair run() throws IOException, InterruptedException;
    }

    static PairedRuns measure(PairRunner runner) throws IOException, InterruptedException {
        return measure(COUNTED, runner);
    }

    /** A single pair is for long runs, and has no warm-up. */
    static PairedRuns measure(int counted, PairRunner runner) throws IOException, InterruptedException {
        if (counted < 1 || counted % 2 == 0) {
            throw new IOException("--pairs must be an odd number.");
        }
        if (counted > 1) {
            runner.run(); // The warm-up, which fills the page cache and lets the launcher build.
        }
        List<Pair> pairs = new ArrayList<>();
        while (pairs.size() < counted) {
            pairs.add(runner.run());
        }
        return new PairedRuns(pairs);
    }

    double ours(ToDoubleFunction<ResourceUsage> figure) {
        return median(pair -> figure.applyAsDouble(pair.ours()));
    }

    double peer(ToDoubleFunction<ResourceUsage> figure) {
        return median(pair -> figure.applyAsDouble(pair.peer()));
    }

    double ratio() {
        return median(pair -> pair.ours().wallSeconds() / pair.peer().wallSeconds());
    }

    private double median(ToDoubleFunction<Pair> figure) {
        return pairs.stream().mapToDouble(figure).sorted().toArray()[pairs.size() / 2];
    }
}
