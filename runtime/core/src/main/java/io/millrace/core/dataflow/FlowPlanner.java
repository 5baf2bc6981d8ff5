package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.OutputFile;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.configure.LinkCheck;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.Role;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.variable.Scope;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Derives the columns of every path of one data flow, by the same code for validation and for a run.
 *
 * <p>A component with errors, or whose input is unknown, is still planned with its problems muted, so that the designer
 * learns its outputs and one mistake gives one message.
 */
public final class FlowPlanner {
    private final StepConfigurer configurer;
    private final Scope scope;
    private final ProblemList problems;
    private final Function<ConfiguredStep, Record> sourceSettings;
    private final Map<String, PlannedComponent> planned = new LinkedHashMap<>();
    private final Map<Path, String> writers = new HashMap<>();

    /** Takes the way to a source's settings, which in a run are refreshed from its data. */
    FlowPlanner(
            StepConfigurer configurer,
            Scope scope,
            ProblemList problems,
            Function<ConfiguredStep, Record> sourceSettings) {
        this.configurer = configurer;
        this.scope = scope;
        this.problems = problems;
        this.sourceSettings = sourceSettings;
    }

    /** Plans from the stored settings alone. */
    public static FlowPlanner forChecking(StepConfigurer configurer, Scope scope, ProblemList problems) {
        return new FlowPlanner(
                configurer, scope, problems, source -> source.settings().value());
    }

    /** Returns the components that have a plugin, each after the one that feeds it. */
    public List<PlannedComponent> plan(Step flow, StepPath path) {
        Set<Step> ordered =
                new LinkedHashSet<>(LinkCheck.check(flow, path, problems).sorted());
        ordered.addAll(flow.children());
        for (Step step : ordered) {
            configurer
                    .configureComponent(step, path.child(step.name()), scope, problems)
                    .ifPresent(this::add);
        }
        return List.copyOf(planned.values());
    }

    private void add(ConfiguredStep component) {
        Optional<PlannedComponent.Port> feed = feedOf(component);
        boolean inputKnown = component.type().role() == Role.SOURCE
                || (feed.isPresent()
                        && upstreamOf(component)
                                .filter(PlannedComponent::columnsKnown)
                                .isPresent());
        Schema input = inputKnown && feed.isPresent() ? feed.get().output().schema() : Schema.EMPTY;
        checkReferences(component, inputKnown ? Optional.of(input) : Optional.empty());
        if (!inputKnown || component.problems().hasErrors()) {
            component.problems().mute();
        }
        PlannedComponent result;
        try {
            result = component.type().call(() -> plan(component, input, inputKnown));
        } catch (MillraceException e) {
            component.problems().error("", e.getMessage());
            result = new PlannedComponent(component, input, null, List.of(), false);
        }
        planned.put(component.step().name(), result);
        if (feed.isPresent()) {
            feed.get().targets().add(result);
        }
    }

    private Optional<PlannedComponent> upstreamOf(ConfiguredStep component) {
        return component.step().links().stream().findFirst().map(link -> planned.get(link.from()));
    }

    private Optional<PlannedComponent.Port> feedOf(ConfiguredStep component) {
        boolean isSource = component.type().role() == Role.SOURCE;
        if (component.step().links().isEmpty() != isSource) {
            problems.error(
                    component.path(),
                    List.of("from"),
                    isSource
                            ? "A source has no input. Remove the path into it."
                            : "It has no input. Connect a source or a transformation to it.");
            return Optional.empty();
        }
        return upstreamOf(component).filter(upstream -> upstream.plan() != null).flatMap(upstream -> {
            DataPath link = (DataPath) component.step().links().get(0);
            List<String> names = upstream.outputs().stream().map(Output::name).toList();
            if (names.contains(link.output())) {
                return Optional.of(upstream.ports().get(names.indexOf(link.output())));
            }
            if (!upstream.configured().problems().hasErrors()) {
                problems.error(
                        component.path(),
                        List.of("from"),
                        Wording.quote(link.from())
                                + (names.isEmpty()
                                        ? " has no output. Connect this to a source or a transformation."
                                        : " has no output " + Wording.quote(link.output()) + "."
                                                + Wording.suggest(link.output(), names)));
            }
            return Optional.empty();
        });
    }

    private void checkReferences(ConfiguredStep component, Optional<Schema> input) {
        for (BoundSettings.Reference reference : component.settings().references()) {
            if (reference.value() instanceof ColumnName column && input.isPresent()) {
                checkColumn(component, reference, column.name(), input.get());
            } else if (reference.value() instanceof OutputFile file) {
                String other = writers.putIfAbsent(file.path(), component.step().name());
                if (other != null) {
                    component
                            .problems()
                            .error(
                                    reference.setting(),
                                    Wording.quote(other) + " also writes this file. Give each a file of its own.");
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

    // A destination's pieces go only from its own encoders to its own writer, so their type is no concern of ours.
    @SuppressWarnings("unchecked")
    private PlannedComponent plan(ConfiguredStep component, Schema input, boolean inputKnown) {
        PlanContext context = new ComponentPlanContext(component, input, scope);
        Record settings = component.settings().value();
        if (component.plugin() instanceof Source<Record> source) {
            SourcePlan plan =
                    source.plan(component.problems().hasErrors() ? settings : sourceSettings.apply(component), context);
            Schema schema = plan.schema();
            return new PlannedComponent(
                    component,
                    input,
                    new PlannedComponent.Reading(plan),
                    List.of(Output.main(schema)),
                    schema.size() > 0);
        }
        if (component.plugin() instanceof Transformation<Record> transformation) {
            TransformationPlan plan = transformation.plan(settings, context);
            boolean known = inputKnown && !component.problems().hasErrors();
            return new PlannedComponent(
                    component, input, new PlannedComponent.Transforming(plan), plan.outputs(), known);
        }
        DestinationPlan<Object> plan =
                (DestinationPlan<Object>) ((Destination<Record>) component.plugin()).plan(settings, context);
        return new PlannedComponent(component, input, new PlannedComponent.Writing(plan), List.of(), false);
    }
}
