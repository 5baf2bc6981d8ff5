package io.millrace.core.dataflow;

import io.millrace.api.data.Schema;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A component with its columns settled, joined to the components that its outputs feed. */
public final class PlannedComponent {
    /** What the plugin's planning gave. */
    sealed interface Plan {}

    record Reading(SourcePlan source) implements Plan {}

    record Transforming(TransformationPlan transformation) implements Plan {}

    record Writing(DestinationPlan<Object> destination) implements Plan {}

    /** An output, whom it feeds, and how many rows have taken it. */
    record Port(Output output, List<PlannedComponent> targets, LongAdder rows) {}

    private final ConfiguredStep configured;
    private final Schema input;
    private final @Nullable Plan plan;
    private final List<Port> ports;
    private final boolean columnsKnown;

    PlannedComponent(
            ConfiguredStep configured, Schema input, @Nullable Plan plan, List<Output> outputs, boolean columnsKnown) {
        this.configured = configured;
        this.input = input;
        this.plan = plan;
        this.ports = outputs.stream()
                .map(output -> new Port(output, new ArrayList<>(), new LongAdder()))
                .toList();
        this.columnsKnown = columnsKnown;
    }

    public ConfiguredStep configured() {
        return configured;
    }

    /** Returns the columns that arrive; none if they are not known. */
    public Schema input() {
        return input;
    }

    public List<Output> outputs() {
        return ports.stream().map(Port::output).toList();
    }

    StepPath path() {
        return configured.path();
    }

    PluginType type() {
        return configured.type();
    }

    /** Null if planning failed. */
    @Nullable
    Plan plan() {
        return plan;
    }

    List<Port> ports() {
        return ports;
    }

    /** Whether the outputs' columns are the real ones, so that what follows can be checked against them. */
    boolean columnsKnown() {
        return columnsKnown;
    }
}
