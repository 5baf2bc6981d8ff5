package io.millrace.core.dataflow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.dataflow.rows.ErrorRows;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.TaskOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node in the graph of a planned data flow: a component with its plugin's plan, its output schemas, its links to
 * other components and its row counters.
 */
public final class PlannedComponent {
    /** The plan that the plugin returned, by the component's role. */
    public sealed interface Plan {}

    public record AsSource(SourcePlan source) implements Plan {}

    public record AsTransformation(TransformationPlan transformation) implements Plan {}

    public record AsDestination(DestinationPlan<Object> destination) implements Plan {}

    /** An output, with the inputs that it feeds and the count of rows that have left by it. */
    public record OutputPort(PlannedComponent owner, Output output, List<InputPort> targets, LongAdder rows) {}

    /** An input of a component, by its position. */
    public record InputPort(PlannedComponent component, int input) {}

    /** The index in {@link #counters} of the first output's row count. */
    public static final int FIRST_ROW_COUNTER = 3;

    private final ConfiguredStep configured;
    private final TaskOptions options;
    private final List<Optional<OutputPort>> upstreamPorts;
    private final List<OutputPort> ports = new ArrayList<>();
    private final LongAdder rejectedRows = new LongAdder();
    private final LongAdder nulledValues = new LongAdder();
    private final LongAdder busyNanos = new LongAdder();
    private volatile Optional<RowDigest> digest = Optional.empty();
    private @Nullable Plan plan;
    private boolean columnsKnown;
    private Record settings;

    /** {@code feeds} holds, for each input, the upstream output that feeds it, if any. */
    public PlannedComponent(ConfiguredStep configured, TaskOptions options, List<Optional<OutputPort>> upstreamPorts) {
        this.configured = configured;
        this.settings = configured.settings().value();
        this.options = options;
        this.upstreamPorts = upstreamPorts;
        for (int i = 0; i < upstreamPorts.size(); i++) {
            InputPort inlet = new InputPort(this, i);
            upstreamPorts.get(i).ifPresent(port -> port.targets().add(inlet));
        }
    }

    /** Sets the plugin's plan and outputs, and adds the error output after them. */
    public void setPlan(Plan settled, List<Output> outputs, boolean known) {
        plan = settled;
        columnsKnown = known;
        outputs.forEach(this::addPort);
        if (options.onError() == OnError.REDIRECT) {
            addPort(new Output(
                    Output.ERROR, settled instanceof AsSource ? ErrorRows.ofSource() : ErrorRows.of(input()), true));
        }
    }

    public void replacePlan(Plan other) {
        plan = other;
    }

    /** Returns the settings that it was planned with, which in a run are refreshed from its data. */
    public Record settings() {
        return settings;
    }

    public Record planWith(Record refreshed) {
        settings = refreshed;
        return refreshed;
    }

    private void addPort(Output output) {
        ports.add(new OutputPort(this, output, new ArrayList<>(), new LongAdder()));
    }

    public ConfiguredStep configured() {
        return configured;
    }

    /** Returns the columns of each input; none where they are not known. */
    public List<Schema> inputs() {
        return upstreamPorts.stream()
                .map(feed -> feed.filter(port -> port.owner().columnsKnown)
                        .map(port -> port.output().schema())
                        .orElse(Schema.EMPTY))
                .toList();
    }

    public Schema input() {
        return upstreamPorts.isEmpty() ? Schema.EMPTY : inputs().get(0);
    }

    public List<Output> outputs() {
        return ports.stream().map(OutputPort::output).toList();
    }

    public StepPath path() {
        return configured.path();
    }

    public PluginType type() {
        return configured.type();
    }

    /** Returns the time that all threads have spent in its code. */
    LongAdder busyNanos() {
        return busyNanos;
    }

    public TaskOptions options() {
        return options;
    }

    /** Returns the plan, or null if planning failed. */
    public @Nullable Plan plan() {
        return plan;
    }

    /** Returns the output that feeds an input, in a flow that can run. */
    public OutputPort upstreamPort(int input) {
        return upstreamPorts.get(input).orElseThrow();
    }

    public Optional<PlannedComponent> upstream(int input) {
        return upstreamPorts.get(input).map(OutputPort::owner);
    }

    /** Returns the components that feed this one, in the order in which their rows must arrive. */
    public List<PlannedComponent> upstreamComponents() {
        return inputOrder().stream().flatMap(input -> upstream(input).stream()).toList();
    }

    public boolean isInputKnown(int input) {
        return upstream(input).filter(feeder -> feeder.columnsKnown).isPresent();
    }

    /** Returns the positions of the inputs, in the order in which they must arrive. */
    public List<Integer> inputOrder() {
        if (plan instanceof AsTransformation transforming) {
            return transforming.transformation().inputOrder();
        }
        return upstreamPorts.isEmpty() ? List.of() : List.of(0);
    }

    public boolean hasShape(TransformationPlan.Shape shape) {
        return plan instanceof AsTransformation transforming
                && transforming.transformation().shape() == shape;
    }

    /** Returns whether it is a gatherer with a single input, whose result may depend on all its rows. */
    public boolean gathersOneInput() {
        return upstreamPorts.size() == 1 && hasShape(TransformationPlan.Shape.GATHERING);
    }

    /** Returns whether it keeps state between batches, and so must never get a row twice. */
    boolean keepsState() {
        return plan instanceof AsDestination writing
                ? writing.destination().isOrdered()
                : !hasShape(TransformationPlan.Shape.ROW_WISE);
    }

    public List<OutputPort> ports() {
        return ports;
    }

    void digestInto(RowDigest rows) {
        digest = Optional.of(rows);
    }

    /** Returns whether its rows are hashed, so that every attempt must read the same ones. */
    boolean isDigested() {
        return digest.isPresent();
    }

    /** Counts the rows that leave by one of its outputs. */
    void count(OutputPort port, Batch batch) {
        port.rows().add(batch.size());
        digest.ifPresent(rows -> rows.add(batch));
    }

    List<PlannedComponent> targets() {
        return ports.stream()
                .flatMap(port -> port.targets().stream())
                .map(InputPort::component)
                .toList();
    }

    /** Returns the error output, which exists only if bad rows are redirected. */
    OutputPort errorPort() {
        return ports.get(ports.size() - 1);
    }

    /** Counts the rows that were redirected or dropped. */
    LongAdder rejectedRows() {
        return rejectedRows;
    }

    public LongAdder nulledValues() {
        return nulledValues;
    }

    /** Returns all its counters, in an order that is the same in every process. */
    public List<LongAdder> counters() {
        return Stream.concat(
                        Stream.of(rejectedRows, nulledValues, busyNanos),
                        ports.stream().map(OutputPort::rows))
                .toList();
    }

    /** Returns whether the output schemas are known, so that downstream components can be checked against them. */
    public boolean columnsKnown() {
        return columnsKnown;
    }
}
