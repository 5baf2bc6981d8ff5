package io.millrace.core.dataflow;

import io.millrace.api.data.Batch;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component with its columns settled, joined to those that feed it and those that it feeds. */
public final class PlannedComponent {
    /** What the plugin's planning gave. */
    public sealed interface Plan {}

    public record Reading(SourcePlan source) implements Plan {}

    public record Transforming(TransformationPlan transformation) implements Plan {}

    public record Writing(DestinationPlan<Object> destination) implements Plan {}

    /** An output, whom it feeds, and how many rows have taken it. */
    public record Port(PlannedComponent owner, Output output, List<Inlet> targets, LongAdder rows) {}

    /** An input of a component, by its position. */
    public record Inlet(PlannedComponent component, int input) {}

    /** The position among the {@link #counters} from which they count the rows of each output. */
    public static final int FIRST_ROW_COUNTER = 3;

    private final ConfiguredStep configured;
    private final TaskOptions options;
    private final List<Optional<Port>> feeds;
    private final List<Port> ports = new ArrayList<>();
    private final LongAdder rejectedRows = new LongAdder();
    private final LongAdder nulledValues = new LongAdder();
    private final LongAdder busyNanos = new LongAdder();
    private volatile Optional<RowDigest> digest = Optional.empty();
    private @Nullable Plan plan;
    private boolean columnsKnown;
    private Record settings;

    /** Takes the output that feeds each input, where there is one. */
    PlannedComponent(ConfiguredStep configured, TaskOptions options, List<Optional<Port>> feeds) {
        this.configured = configured;
        this.settings = configured.settings().value();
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
                    Output.ERROR, settled instanceof Reading ? ErrorRows.ofSource() : ErrorRows.of(input()), true));
        }
    }

    void replan(Plan other) {
        plan = other;
    }

    /** Returns the settings that it was planned with, which in a run are refreshed from its data. */
    public Record settings() {
        return settings;
    }

    Record planWith(Record refreshed) {
        settings = refreshed;
        return refreshed;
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

    /** Null if planning failed. */
    public @Nullable Plan plan() {
        return plan;
    }

    /** Returns the output that feeds an input, in a flow that can run. */
    public Port feed(int input) {
        return feeds.get(input).orElseThrow();
    }

    Optional<PlannedComponent> feeder(int input) {
        return feeds.get(input).map(Port::owner);
    }

    /** In the order in which their rows must arrive. */
    public List<PlannedComponent> feeders() {
        return inputOrder().stream().flatMap(input -> feeder(input).stream()).toList();
    }

    boolean isInputKnown(int input) {
        return feeder(input).filter(feeder -> feeder.columnsKnown).isPresent();
    }

    /** Returns the positions of the inputs, in the order in which they must arrive. */
    public List<Integer> inputOrder() {
        if (plan instanceof Transforming transforming) {
            return transforming.transformation().inputOrder();
        }
        return feeds.isEmpty() ? List.of() : List.of(0);
    }

    public boolean hasShape(TransformationPlan.Shape shape) {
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

    public List<Port> ports() {
        return ports;
    }

    void digestInto(RowDigest rows) {
        digest = Optional.of(rows);
    }

    /** Counts the rows that leave by one of its outputs. */
    void count(Port port, Batch batch) {
        port.rows().add(batch.size());
        digest.ifPresent(rows -> rows.add(batch));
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

    /** Returns all that is counted for it, in an order that is the same in every process. */
    public List<LongAdder> counters() {
        return Stream.concat(
                        Stream.of(rejectedRows, nulledValues, busyNanos),
                        ports.stream().map(Port::rows))
                .toList();
    }

    /** Whether the outputs' columns are the real ones, so that what follows can be checked against them. */
    boolean columnsKnown() {
        return columnsKnown;
    }
}
