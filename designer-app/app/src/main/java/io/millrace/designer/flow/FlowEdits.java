package io.millrace.designer.flow;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.designer.canvas.Alignment;
import io.millrace.designer.canvas.DropSpot;
import io.millrace.designer.canvas.Geometry;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The edits that gestures make to a surface. Those that share an {@code undoStep} are undone together. */
record FlowEdits(Workspace workspace, Surface surface) {
    Step step(StepPath path) {
        return workspace.definition().find(path).orElseThrow();
    }

    Wiring wiring() {
        return new Wiring(this);
    }

    /** Returns the package with the positions that the canvas made up fixed, so that an edit never rearranges the rest. */
    PackageDefinition asDrawn() {
        return workspace.definition().update(surface.root(), new Placement(surface)::asDrawn);
    }

    Geometry geometry(PackageDefinition definition) {
        return new Placement(surface).geometry(definition.find(surface.root()).orElseThrow());
    }

    /** Returns a package in which some nodes have the positions that its geometry gives. */
    PackageDefinition placed(PackageDefinition definition, Function<Geometry, Map<String, Point>> positions) {
        return moved(definition, positions.apply(geometry(definition)));
    }

    private PackageDefinition moved(PackageDefinition definition, Map<String, Point> positions) {
        return definition.update(surface.root(), top -> new Placement(surface).move(top, positions));
    }

    void edit(@Nullable Object undoStep, UnaryOperator<PackageDefinition> change) {
        workspace.edit(undoStep, definition -> change.apply(asDrawn()));
    }

    /** Makes an edit in which steps change their paths. */
    void commit(@Nullable Object undoStep, PackageDefinition result, Map<StepPath, StepPath> newPaths) {
        newPaths.forEach((from, to) -> {
            if (from.is(StepPath.Kind.CHILD)) {
                workspace.moved(from, to);
            }
        });
        workspace.edit(undoStep, definition -> result);
    }

    /** Adds a new step, into the spot's arrow if it has one, and returns its path. */
    StepPath add(PluginType type, DropSpot spot, Object undoStep) {
        StepPath added = add(type.newStep(type.name()), spot, undoStep);
        arrow(spot.edge()).ifPresent(arrow -> wiring().insert(added, arrow, undoStep));
        return added;
    }

    StepPath addNote(String text, DropSpot spot, Object undoStep) {
        StepPath added = add(Step.of("Note", Step.NOTE_TYPE).withDescription(text), spot, undoStep);
        uncover(added, undoStep);
        return added;
    }

    StepPath add(Step member, DropSpot spot, Object undoStep) {
        StepPath parent = surface.pathOf(spot.parent());
        Bundle added = Bundle.of(member).at(spot.position()).namedFor(step(parent));
        edit(undoStep, definition -> definition.update(parent, added::addTo));
        return added.pathsIn(parent).get(0);
    }

    /** Moves a node right, off any that it covers. */
    void uncover(StepPath member, Object undoStep) {
        workspace.edit(
                undoStep,
                definition -> placed(definition, geometry -> geometry.clearOfOthers(List.of(surface.idOf(member)))));
    }

    /** A note without text is removed. */
    void writeNote(StepPath note, String text, @Nullable Object undoStep) {
        edit(
                undoStep,
                definition -> text.isBlank()
                        ? definition.update(note.parent(), parent -> Bundle.without(parent, List.of(note)))
                        : definition.update(note, old -> old.withDescription(text)));
    }

    void move(Map<String, Point> positions) {
        edit(null, definition -> moved(definition, positions));
    }

    /** Moves steps into another container, and returns their new paths. */
    List<StepPath> reparent(Map<String, Point> positions, @Nullable String container, @Nullable Object undoStep) {
        List<StepPath> members =
                positions.keySet().stream().map(surface::pathOf).toList();
        Reparenting move = Reparenting.of(moved(asDrawn(), positions), members, surface.pathOf(container));
        commit(undoStep, move.result(), move.newPaths());
        if (move.cutsArrows()) {
            workspace.notice("Arrows join only tasks of one container, so some were removed.");
        }
        return members.stream()
                .map(path -> move.newPaths().getOrDefault(path, path))
                .toList();
    }

    /** Moves siblings to a spot, where they keep their arrangement and cover nothing, and returns their new paths. */
    List<StepPath> moveInto(List<StepPath> members, DropSpot spot) {
        StepPath from = members.get(0).parent();
        Map<String, Point> positions = new LinkedHashMap<>();
        Bundle.pick(asDrawn().find(from).orElseThrow(), members).at(spot.position()).stream()
                .forEach(member -> positions.put(surface.idOf(Bundle.pathOf(member, from)), Diagrams.pointOf(member)));
        Object undoStep = new Object();
        List<StepPath> arrived = reparent(positions, spot.parent(), undoStep);
        workspace.edit(
                undoStep, definition -> placed(definition, geometry -> geometry.clearOfOthers(surface.idsOf(arrived))));
        return arrived;
    }

    /** Moves a step that has no arrows to a spot and into the spot's arrow, and returns its new path. */
    StepPath insert(StepPath step, DropSpot spot) {
        Object undoStep = new Object();
        StepPath arrived = reparent(Map.of(surface.idOf(step), spot.position()), spot.parent(), undoStep)
                .get(0);
        arrow(spot.edge()).ifPresent(arrow -> wiring().insert(arrived, arrow, undoStep));
        return arrived;
    }

    /** Returns the spot under a step. */
    DropSpot spotUnder(StepPath step) {
        return new DropSpot(surface.parentIdOf(step), geometry(asDrawn()).under(surface.idOf(step)));
    }

    DropSpot spotOn(Arrow arrow) {
        DropSpot under = spotUnder(arrow.from());
        return new DropSpot(
                under.parent(), new Point(spotUnder(arrow.to()).position().x, under.position().y), arrow.idOn(surface));
    }

    void arrange() {
        edit(null, definition -> definition.update(surface.root(), new Placement(surface)::tidy));
    }

    void align(List<StepPath> members, Alignment alignment) {
        edit(null, definition -> placed(definition, geometry -> geometry.aligned(surface.idsOf(members), alignment)));
    }

    /** Keeps the stored positions, so that what an open container pushed aside comes back when it closes. */
    void toggleCollapsed(StepPath container) {
        workspace.edit(definition -> definition
                .update(surface.root(), new Placement(surface)::complete)
                .update(container, step -> step.withCollapsed(!step.collapsed())));
    }

    void toggleDisabled(StepPath task) {
        workspace.editStep(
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
            for (Map.Entry<StepPath, List<StepPath>> level :
                    Bundle.byParent(surface.outermost(selection)).entrySet()) {
                rest = rest.update(level.getKey(), parent -> Bundle.without(parent, level.getValue()));
            }
            return rest;
        });
    }

    List<Arrow> arrows() {
        return surface.arrows(step(surface.root()));
    }

    List<Arrow> selected(Selection selection) {
        return arrows().stream()
                .filter(arrow -> selection.edges().contains(arrow.idOn(surface)))
                .toList();
    }

    Optional<Arrow> arrow(@Nullable String edge) {
        return edge == null
                ? Optional.empty()
                : selected(Selection.ofEdge(edge)).stream().findFirst();
    }

    void rename(StepPath path, String name) {
        try {
            workspace.rename(path, name);
        } catch (MillraceException e) {
            workspace.notice(e.getMessage());
        }
    }
}
