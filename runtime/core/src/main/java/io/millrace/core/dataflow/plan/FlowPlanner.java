package io.millrace.core.dataflow.plan;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ColumnDeriver;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.OutputFile;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.configure.LinkValidator;
import io.millrace.core.configure.ResolvedPackage;
import io.millrace.core.dataflow.PlannedComponent;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Plans a data flow: connects its components and derives the schema of every output. Validation and runs use the same
 * code.
 *
 * <p>A component that has errors, or whose input is unknown, is still planned with its problems muted. The designer
 * thus learns its outputs, and one mistake gives one message.
 */
public final class FlowPlanner {
    private static final List<String> FROM = List.of("from");
    private static final List<String> ON_ERROR = List.of("options", "onError");
    private static final String CONNECT_IT = " Connect a destination to it, or a Discard to drop those rows.";

    private final ResolvedPackage open;
    private final VariableScope scope;
    private final ProblemList problems;
    private final Function<ConfiguredStep, Record> sourceSettings;
    private final boolean running;
    private boolean derivesColumns;
    private final Map<String, PlannedComponent> planned = new LinkedHashMap<>();
    private final Map<Path, Step> writers = new HashMap<>();

    /** Creates a planner for a run. {@code sourceSettings} returns a source's settings, refreshed from its data. */
    public FlowPlanner(
            ResolvedPackage open,
            VariableScope scope,
            ProblemList problems,
            Function<ConfiguredStep, Record> sourceSettings) {
        this(open, scope, problems, sourceSettings, true);
    }

    private FlowPlanner(
            ResolvedPackage open,
            VariableScope scope,
            ProblemList problems,
            Function<ConfiguredStep, Record> sourceSettings,
            boolean running) {
        this.running = running;
        this.open = open;
        this.scope = scope;
        this.problems = problems;
        this.sourceSettings = sourceSettings;
    }

    /** Plans from the stored settings alone. */
    public static FlowPlanner forValidation(ResolvedPackage open, VariableScope scope, ProblemList problems) {
        return new FlowPlanner(
                open, scope, problems, source -> source.settings().value(), false);
    }

    /** Says whether to call each {@link ColumnDeriver}. A run has no need, since it refreshes the columns itself. */
    public FlowPlanner derivingColumns(boolean derives) {
        derivesColumns = derives;
        return this;
    }

    /** Returns the components that have a plugin, in topological order. */
    public List<PlannedComponent> plan(Step flow, StepPath path) {
        Map<String, Step> ordered = new LinkedHashMap<>();
        for (Step step : LinkValidator.check(flow, path, problems).sorted()) {
            ordered.put(step.name(), step);
        }
        for (Step step : flow.children()) {
            ordered.putIfAbsent(step.name(), step);
        }
        for (Step step : ordered.values()) {
            open.configurer()
                    .configureComponent(step, path.child(step.name()), scope, problems)
                    .ifPresent(this::add);
        }
        planned.values().forEach(component -> checkOutputs(component, flow));
        return List.copyOf(planned.values());
    }

    private void add(ConfiguredStep configured) {
        PlannedComponent component = new PlannedComponent(
                configured,
                open.configurer().options(configured.step(), configured.path(), scope, problems),
                inputPortsOf(configured));
        boolean inputsKnown = IntStream.range(0, component.inputs().size()).allMatch(component::isInputKnown);
        checkReferences(component);
        if (!inputsKnown || configured.problems().hasErrors()) {
            configured.problems().mute();
        }
        try {
            configured.type().run(() -> planComponent(component, inputsKnown));
        } catch (MillraceException e) {
            configured.problems().error("", e.getMessage());
        }
        planned.put(configured.step().name(), component);
    }

    private List<Optional<PlannedComponent.OutputPort>> inputPortsOf(ConfiguredStep component) {
        InputBindings inputs =
                InputBindings.of(component.type(), component.step().links());
        List<String> names = component.type().inputs();
        inputs.unbound().stream()
                .findFirst()
                .ifPresent(stray -> problems.error(component.path(), FROM, unboundPathMessage(stray, names)));
        List<Optional<PlannedComponent.OutputPort>> feeds = new ArrayList<>();
        for (Optional<DataPath> path : inputs.paths()) {
            if (path.isEmpty() && inputs.unbound().isEmpty()) {
                String which = names.size() > 1
                        ? "Its input " + Wording.quote(names.get(feeds.size())) + " is not connected."
                        : "It has no input.";
                problems.error(component.path(), FROM, which + " Connect a source or a transformation to it.");
            }
            feeds.add(path.flatMap(link -> portOf(link, component)));
        }
        return feeds;
    }

    private static String unboundPathMessage(DataPath stray, List<String> inputs) {
        if (inputs.isEmpty()) {
            return "A source has no input. Remove the path into it.";
        }
        if (!stray.input().isEmpty() && !inputs.contains(stray.input())) {
            return "It has no input " + Wording.quote(stray.input()) + "." + Wording.suggest(stray.input(), inputs);
        }
        return "An input takes one path. Remove the one from " + Wording.quote(stray.from())
                + ", or join the paths with a Union All.";
    }

    private Optional<PlannedComponent.OutputPort> portOf(DataPath link, ConfiguredStep component) {
        PlannedComponent upstream = planned.get(link.from());
        if (upstream == null || upstream.plan() == null) {
            return Optional.empty();
        }
        List<String> names = upstream.outputs().stream().map(Output::name).toList();
        if (names.contains(link.output())) {
            return Optional.of(upstream.ports().get(names.indexOf(link.output())));
        }
        if (!upstream.configured().problems().hasErrors()) {
            problems.error(
                    component.path(), FROM, Wording.quote(link.from()) + missingOutputMessage(link.output(), names));
        }
        return Optional.empty();
    }

    private static String missingOutputMessage(String wanted, List<String> names) {
        if (wanted.equals(Output.ERROR)) {
            return " does not redirect its bad rows. Set its option \"onError\" to \"redirect\", or remove this path.";
        }
        return names.isEmpty()
                ? " has no output. Connect this to a source or a transformation."
                : " has no output " + Wording.quote(wanted) + "." + Wording.suggest(wanted, names);
    }

    /**
     * Returns whether a problem reports a required output with no path. Callers that run only part of a flow ignore
     * these.
     */
    public static boolean isUnconnectedOutput(Problem problem) {
        return problem.message().endsWith(CONNECT_IT);
    }

    /**
     * Reports each required output, and a redirected error output, that has no path, since its rows would be lost
     * silently.
     */
    private void checkOutputs(PlannedComponent component, Step flow) {
        boolean redirects = component.options().onError() == OnError.REDIRECT;
        if (redirects
                && component.outputs().stream()
                                .filter(output -> output.name().equals(Output.ERROR))
                                .count()
                        > 1) {
            problems.error(
                    component.path(),
                    ON_ERROR,
                    "Bad rows leave by an output named \"Error\". Rename the other output of that name.");
        } else if (redirects && !isConnected(component, Output.ERROR, flow)) {
            problems.error(
                    component.path(),
                    ON_ERROR,
                    "Its bad rows are redirected, but nothing is connected to its output \"Error\"." + CONNECT_IT);
        }
        for (Output output : component.outputs()) {
            if (output.required()
                    && !(redirects && output.name().equals(Output.ERROR))
                    && !isConnected(component, output.name(), flow)) {
                problems.error(
                        component.path(),
                        List.of(),
                        "It sends rows to its output " + Wording.quote(output.name())
                                + ", but nothing is connected there." + CONNECT_IT);
            }
        }
    }

    private static boolean isConnected(PlannedComponent component, String output, Step flow) {
        return flow.children().stream()
                .flatMap(step -> step.links().stream())
                .anyMatch(link -> link.from().equals(component.path().name())
                        && ((DataPath) link).output().equals(output));
    }

    private void checkReferences(PlannedComponent component) {
        ConfiguredStep configured = component.configured();
        for (BoundSettings.Reference reference : configured.settings().references()) {
            int input = reference.spec().declared().input();
            if (reference.value() instanceof ColumnName column
                    && input < component.inputs().size()
                    && component.isInputKnown(input)) {
                checkColumn(
                        configured, reference, column.name(), component.inputs().get(input));
            } else if (reference.value() instanceof OutputFile file
                    && configured.problems().isKnown(reference.setting())) {
                Step step = configured.step();
                Step other = writers.putIfAbsent(file.path(), step);
                if (other != null
                        && !(reference.spec().declared().shared()
                                && other.type().equals(step.type()))) {
                    configured
                            .problems()
                            .error(
                                    reference.setting(),
                                    Wording.quote(other.name())
                                            + " also writes this file. Give each a file of its own.");
                }
            }
        }
    }

    private static void checkColumn(
            ConfiguredStep component, BoundSettings.Reference reference, String name, Schema input) {
        try {
            DataType type = input.field(input.indexOf(name)).type();
            if (!reference.spec().accepts(type)) {
                List<String> kinds = reference.spec().columnTypes().stream()
                        .map(Object::toString)
                        .toList();
                component
                        .problems()
                        .error(
                                reference.setting(),
                                "Column " + Wording.quote(name) + " has the type " + type + ". Choose one of type "
                                        + String.join(" or ", kinds) + ".");
            }
        } catch (MillraceException e) {
            component.problems().error(reference.setting(), e.getMessage());
        }
    }

    /** Returns whether every setting has its value before a run. */
    private static boolean isKnown(ConfiguredStep configured) {
        return configured.step().expressions().keySet().stream().allMatch(configured.problems()::isKnown);
    }

    private static boolean hasColumns(List<Output> outputs) {
        return outputs.stream().anyMatch(output -> output.schema().size() > 0);
    }

    // A destination's encoded pieces go only from its own encoders to its own writer, so the cast is safe.
    @SuppressWarnings("unchecked")
    private void planComponent(PlannedComponent component, boolean inputsKnown) {
        ConfiguredStep configured = component.configured();
        PlanContext context = new ComponentPlanContext(component, open, scope);
        Record settings = configured.settings().value();
        if (configured.plugin() instanceof Source<Record> source) {
            SourcePlan plan = source.plan(
                    configured.problems().hasErrors() ? settings : component.planWith(sourceSettings.apply(configured)),
                    context);
            component.setPlan(new PlannedComponent.AsSource(plan), plan.outputs(), hasColumns(plan.outputs()));
        } else if (configured.plugin() instanceof Transformation<Record> transformation) {
            boolean sound = inputsKnown && !configured.problems().hasErrors();
            boolean derived = false;
            if (sound && derivesColumns && transformation instanceof ColumnDeriver<?> deriver && isKnown(configured)) {
                Record stored = settings;
                settings = ((ColumnDeriver<Record>) deriver).deriveColumns(stored, context);
                derived = !settings.equals(stored);
            }
            TransformationPlan plan = transformation.plan(
                    sound && running ? component.planWith(transformation.refresh(settings, context)) : settings,
                    context);
            if (!plan.inputOrder().stream()
                    .sorted()
                    .toList()
                    .equals(IntStream.range(0, context.inputs().size()).boxed().toList())) {
                throw new IllegalArgumentException("Its plan lists the inputs " + plan.inputOrder() + ", and it has "
                        + context.inputs().size());
            }
            // A run may derive more columns than validation did, so later components are not checked against those.
            boolean complete = running || (!derived && hasColumns(plan.outputs()));
            component.setPlan(
                    new PlannedComponent.AsTransformation(plan),
                    plan.outputs(),
                    sound && !configured.problems().hasErrors() && complete);
        } else {
            DestinationPlan<Object> plan =
                    (DestinationPlan<Object>) ((Destination<Record>) configured.plugin()).plan(settings, context);
            component.setPlan(new PlannedComponent.AsDestination(plan), List.of(), inputsKnown);
        }
    }
}
