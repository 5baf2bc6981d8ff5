package io.millrace.core.dataflow;

import io.millrace.api.data.Schema;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.TaskOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A component with its columns settled, joined to those that feed it and those that it feeds. */
public final class PlannedComponent {
    /** What the plugin's planning gave. */
    sealed interface Plan {}

    record Reading(SourcePlan source) implements Plan {}

    record Transforming(TransformationPlan transformation) implements Plan {}

    record Writing(DestinationPlan<Object> destination) implements Plan {}

    /** An output, whom it feeds, and how many rows have taken it. */
    record Port(PlannedComponent owner, Output output, List<Inlet> targets, LongAdder rows) {}

    /** An input of a component, by its position. */
    record Inlet(PlannedComponent component, int input) {}

    private final ConfiguredStep configured;
    private final TaskOptions options;
    private final List<Optional<Port>> feeds;
    private final List<Port> ports = new ArrayList<>();
    private final LongAdder rejectedRows = new LongAdder();
    private final LongAdder nulledValues = new LongAdder();
    private final LongAdder busyNanos = new LongAdder();
    private @Nullable Plan plan;
    private boolean columnsKnown;

    /** Takes the output that feeds each input, where there is one. */
    PlannedComponent(ConfiguredStep configured, TaskOptions options, List<Optional<Port>> feeds) {
        this.configured = configured;
        this.options = options;
        this.feeds = feeds;
        for (int i = 0; i < feeds.size(); i++) {
            Inlet inlet = new Inlet(this, i);
            feeds.get(i).ifPresent(port -> port.targets().add(inlet));
        }
    }

    /** Takes the plugin's plan, and adds the error output after the plugin's own. */
    void settle(Plan settled, List<Output> outputs, boolean known) {
        plan = settled;
        columnsKnown = known;
        outputs.forEach(this::addPort);
        if (options.onError() == OnError.REDIRECT) {
            addPort(new Output(
                    Output.ERROR, settled instanceof Reading ? ErrorRows.ofSource() : ErrorRows.of(input())));
        }
    }

    private void addPort(Output output) {
        ports.add(new Port(this, output, new ArrayList<>(), new LongAdder()));
    }

    public ConfiguredStep configured() {
        return configured;
    }

    /** Returns the columns of each input; none where they are not known. */
    public List<Schema> inputs() {
        return feeds.stream()
                .map(feed -> feed.filter(port -> port.owner().columnsKnown)
                        .map(port -> port.output().schema())
                        .orElse(Schema.EMPTY))
                .toList();
    }

    Schema input() {
        return feeds.isEmpty() ? Schema.EMPTY : inputs().get(0);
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

    /** Returns the time that all threads have spent in its code. */
    LongAdder busyNanos() {
        return busyNanos;
    }

    TaskOptions options() {
        return options;
    }

    /** Null if planning failed. */
    @Nullable
    Plan plan() {
        return plan;
    }

    Optional<PlannedComponent> feeder(int input) {
        return feeds.get(input).map(Port::owner);
    }

    /** In the order in which their rows must arrive. */
    List<PlannedComponent> feeders() {
        return inputOrder().stream().flatMap(input -> feeder(input).stream()).toList();
    }

    boolean isInputKnown(int input) {
        return feeder(input).filter(feeder -> feeder.columnsKnown).isPresent();
    }

    /** Returns the positions of the inputs, in the order in which they must arrive. */
    List<Integer> inputOrder() {
        if (plan instanceof Transforming transforming) {
            return transforming.transformation().inputOrder();
        }
        return feeds.isEmpty() ? List.of() : List.of(0);
    }

    boolean hasShape(TransformationPlan.Shape shape) {
        return plan instanceof Transforming transforming
                && transforming.transformation().shape() == shape;
    }

    /** Returns whether it is told when its only input has ended, and so may judge all its rows. */
    public boolean gathersOneInput() {
        return feeds.size() == 1 && hasShape(TransformationPlan.Shape.GATHERING);
    }

    /** Returns whether it must never be handed a row twice. */
    boolean keepsState() {
        return plan instanceof Writing writing
                ? writing.destination().isOrdered()
                : !hasShape(TransformationPlan.Shape.ROW_WISE);
    }

    List<Port> ports() {
        return ports;
    }

    List<PlannedComponent> targets() {
        return ports.stream()
                .flatMap(port -> port.targets().stream())
                .map(Inlet::component)
                .toList();
    }

    /** Only where bad rows are redirected. */
    Port errorPort() {
        return ports.get(ports.size() - 1);
    }

    /** Counts the rows that were redirected or dropped. */
    LongAdder rejectedRows() {
        return rejectedRows;
    }

    LongAdder nulledValues() {
        return nulledValues;
    }

    /** Whether the outputs' columns are the real ones, so that what follows can be checked against them. */
    boolean columnsKnown() {
        return columnsKnown;
    }
}
