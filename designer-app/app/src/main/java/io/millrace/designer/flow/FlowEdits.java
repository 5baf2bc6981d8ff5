package io.millrace.designer.flow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Output;
import io.millrace.core.dataflow.Inputs;
import io.millrace.core.json.Json;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepOrder;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.validation.StepFacts;
import io.millrace.designer.canvas.DropSpot;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The edits that gestures make to a surface. */
record FlowEdits(Surface surface) {
    private Workspace workspace() {
        return surface.workspace();
    }

    private Step step(StepPath path) {
        return workspace().definition().find(path).orElseThrow();
    }

    /** First fixes the positions that the canvas made up, so that an edit never rearranges the rest. */
    private void edit(@Nullable Object undoStep, UnaryOperator<PackageDefinition> change) {
        workspace()
                .edit(
                        undoStep,
                        definition -> change.apply(definition.update(surface.root(), new Placement(surface)::asDrawn)));
    }

    private void editStep(StepPath path, UnaryOperator<Step> change) {
        edit(null, definition -> definition.update(path, change));
    }

    /** Adds a new step, undone together with other edits of that group, and returns its path. */
    StepPath add(PluginType type, DropSpot spot, Object undoStep) {
        StepPath parent = surface.pathOf(spot.parent());
        Step child = Step.of(step(parent).freeChildName(type.name()), type.id())
                .withPosition(new Position(spot.position().x, spot.position().y));
        edit(undoStep, definition -> definition.update(parent, step -> step.plusChild(child)));
        return parent.child(child.name());
    }

    void move(Map<String, Point> positions) {
        editStep(surface.root(), top -> new Placement(surface).move(top, positions));
    }

    /** Moves steps into another container, and returns their new paths. */
    List<StepPath> reparent(Map<String, Point> positions, @Nullable String container) {
        Reparenting moves = new Reparenting(
                workspace().definition(),
                positions.keySet().stream().map(surface::pathOf).toList(),
                surface.pathOf(container));
        edit(
                null,
                definition -> moves.apply(
                        definition.update(surface.root(), top -> new Placement(surface).move(top, positions))));
        moves.newPaths().forEach(workspace()::moved);
        if (moves.cutsArrows()) {
            workspace().notice("Arrows join only tasks of one container, so some were removed.");
        }
        return List.copyOf(moves.newPaths().values());
    }

    void arrange() {
        editStep(surface.root(), new Placement(surface)::tidy);
    }

    /** Keeps the stored positions, so that what an open container pushed aside comes back when it closes. */
    void setCollapsed(StepPath container, boolean collapsed) {
        workspace()
                .edit(definition -> definition
                        .update(surface.root(), new Placement(surface)::complete)
                        .update(container, step -> step.withCollapsed(collapsed)));
    }

    void toggleDisabled(StepPath task) {
        workspace()
                .editStep(
                        task,
                        step -> step.withOptions(
                                        step.options().with("disabled", step.isDisabled() ? null : new Json.Bool(true)))
                                .withExpression(Step.OPTION_PREFIX + "disabled", ""));
    }

    void delete(Selection selection) {
        if (selection.isEmpty()) {
            return;
        }
        edit(null, definition -> {
            PackageDefinition rest = definition;
            for (Arrow arrow : selected(selection)) {
                rest = rest.update(arrow.to(), arrow::removeFrom);
            }
            for (String node : selection.nodes()) {
                StepPath path = surface.pathOf(node);
                rest = rest.update(path.parent(), parent -> parent.minusChild(path.name()));
            }
            return rest;
        });
    }

    List<Arrow> selected(Selection selection) {
        return surface.arrows(step(surface.root())).stream()
                .filter(arrow -> selection.edges().contains(arrow.idOn(surface)))
                .toList();
    }

    void rename(StepPath path, String name) {
        try {
            workspace().rename(path, name);
        } catch (MillraceException e) {
            workspace().notice(e.getMessage());
        }
    }

    /**
     * Lists the links that could lead from one step to another: a task's outcomes, or a component's outputs into each input
     * that is free.
     *
     * @param current the link that is to be changed, or null for a new one
     */
    List<Link> linksBetween(StepPath from, StepPath to, @Nullable Link current) {
        if (!step(from.parent()).isDataFlow()) {
            Constraint old =
                    constraintBetween(from.name(), to).orElse(new Constraint(from.name(), Constraint.On.SUCCESS));
            return Arrays.stream(Constraint.On.values())
                    .<Link>map(on -> new Constraint(from.name(), on, old.when(), old.either()))
                    .toList();
        }
        List<String> inputs = current instanceof DataPath path ? List.of(path.input()) : freeInputs(to);
        return outputsOf(from, current != null).stream()
                .flatMap(output -> inputs.stream().<Link>map(input -> new DataPath(from.name(), output, input)))
                .toList();
    }

    /** Returns whether the output that a link leaves by feeds something already. */
    boolean isInUse(StepPath from, Link link) {
        return Arrow.among(step(from.parent()), from.parent()).stream()
                .anyMatch(arrow -> arrow.from().equals(from)
                        && arrow.link() instanceof DataPath used
                        && link instanceof DataPath wanted
                        && used.output().equals(wanted.output()));
    }

    private Optional<Constraint> constraintBetween(String from, StepPath to) {
        return step(to).links().stream()
                .filter(link -> link.from().equals(from))
                .map(Constraint.class::cast)
                .findFirst();
    }

    /** The error output is offered once there is a choice to make anyway, so that a first path needs no menu. */
    private List<String> outputsOf(StepPath from, boolean changing) {
        List<String> outputs =
                new ArrayList<>(workspace().facts(from).map(StepFacts::outputs).orElse(List.of()).stream()
                        .map(Output::name)
                        .toList());
        if (outputs.isEmpty()) {
            outputs.add(workspace().configurer().roleOf(step(from)) == Role.DESTINATION ? Output.ERROR : Output.MAIN);
        }
        boolean feedsSomething = Arrow.among(step(from.parent()), from.parent()).stream()
                .anyMatch(arrow -> arrow.from().equals(from));
        if (!outputs.contains(Output.ERROR) && (changing || feedsSomething || outputs.size() > 1)) {
            outputs.add(Output.ERROR);
        }
        return outputs;
    }

    /** Returns "" where inputs need no name, and all of them if none is free. */
    private List<String> freeInputs(StepPath to) {
        List<String> names = typeOf(to)
                .filter(type -> !type.takesAnyInputs())
                .map(PluginType::inputs)
                .orElse(List.of());
        if (names.size() < 2) {
            return List.of("");
        }
        List<String> free =
                names.stream().filter(name -> pathInto(to, name).isEmpty()).toList();
        return free.isEmpty() ? names : free;
    }

    private Optional<PluginType> typeOf(StepPath path) {
        return workspace().catalog().find(step(path).type());
    }

    private Optional<DataPath> pathInto(StepPath to, String input) {
        return typeOf(to)
                .filter(type -> !type.takesAnyInputs() && !type.inputs().isEmpty())
                .flatMap(type -> Inputs.of(type, step(to).links())
                        .paths()
                        .get(Math.max(0, type.inputs().indexOf(input))));
    }

    /** Takes the link that it replaces, or null for the one that it contradicts, if any. A path for bad rows redirects them. */
    void connect(Arrow arrow, @Nullable Link current) {
        Optional<? extends Link> contradicted = arrow.link() instanceof DataPath path
                ? pathInto(arrow.to(), path.input())
                : constraintBetween(arrow.link().from(), arrow.to());
        UnaryOperator<PackageDefinition> change = definition -> definition
                .update(arrow.to(), step -> arrow.addTo(step, current == null ? contradicted : Optional.of(current)))
                .update(
                        arrow.from(),
                        step -> needsRedirect(arrow)
                                ? step.withOptions(step.options().with("onError", new Json.Text("redirect")))
                                : step);
        StepPath parent = arrow.to().parent();
        List<Step> after = change.apply(workspace().definition())
                .find(parent)
                .orElseThrow()
                .children();
        if (StepOrder.of(step(parent).children()).cycle().isEmpty()
                && !StepOrder.of(after).cycle().isEmpty()) {
            workspace().notice("That arrow would close a cycle, so nothing could start.");
        } else {
            edit(null, change);
        }
    }

    private boolean needsRedirect(Arrow arrow) {
        return arrow.link() instanceof DataPath path
                && path.output().equals(Output.ERROR)
                && workspace().facts(arrow.from()).stream()
                        .flatMap(facts -> facts.outputs().stream())
                        .noneMatch(output -> output.name().equals(Output.ERROR));
    }
}
