package io.millrace.core.launch;

import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.dataflow.FlowTuning;
import io.millrace.core.dataflow.memory.MemoryBudget;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.results.RunRecorder;
import io.millrace.core.run.PackageRun;
import io.millrace.core.run.RunRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs an empty data flow in memory, so that Java loads and links the control flow, the checkpoint, the results tree
 * and the commit protocol on a spare core, and not on the way to a real run's first row. It touches no file, and shares
 * no memory budget with other runs.
 */
public final class EngineWarmUp {
    private static final int CHUNK_BYTES = 1 << 10;
    private static final long BUDGET_BYTES = 64 << 20;

    private EngineWarmUp() {}

    /** Takes a catalog with at least the engine's own step types. */
    public static Outcome run(PluginCatalog catalog) {
        Step root = Step.of("Warm-up", Step.PACKAGE_TYPE).plusChild(Step.of("Empty", Step.DATA_FLOW_TYPE));
        RunRequest request = new RunRequest(
                new PackageDefinition(root, List.of(), "", null),
                new StepConfigurer(catalog, Path.of("").toAbsolutePath()),
                Map.of(),
                new FlowTuning(1, CHUNK_BYTES, false, new MemoryBudget(BUDGET_BYTES)));
        return new PackageRun(request, new RunRecorder()).executeUnvalidated();
    }
}
