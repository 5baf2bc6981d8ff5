package io.millrace.designer.flow;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Parameter;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.model.Variable;
import io.millrace.core.store.Fragment;
import io.millrace.designer.canvas.DropSpot;
import io.millrace.designer.canvas.Geometry;
import io.millrace.designer.workspace.Relocation;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns steps and notes into a {@link Fragment}, and a fragment into new ones. */
record Copying(FlowEdits edits) {
    /** Those of several levels become siblings, arranged as they are on the canvas. */
    Fragment copy(List<StepPath> members) {
        Workspace workspace = edits.workspace();
        Surface surface = edits.surface();
        PackageDefinition drawn = edits.asDrawn();
        Geometry geometry = edits.geometry(drawn);
        Needs needs = new Needs(drawn, surface.catalog());
        Step holder = Step.of(
                drawn.name(), edits.step(surface.root()).isDataFlow() ? Step.DATA_FLOW_TYPE : Step.PACKAGE_TYPE);
        for (Map.Entry<StepPath, List<StepPath>> level :
                Bundle.byParent(members).entrySet()) {
            Bundle picked = Bundle.pick(drawn.find(level.getKey()).orElseThrow(), level.getValue());
            Point origin = geometry.originOf(surface.parentIdOf(level.getValue().get(0)));
            needs.add(picked.steps(), level.getKey());
            holder = picked.shifted(origin.x, origin.y).namedFor(holder).addTo(holder);
        }
        Step root = holder.withVariables(needs.variables())
                .withMembers(
                        StepPath.Kind.CONNECTION,
                        needs.connections().stream().map(this::connectionAt).toList());
        return new Fragment(
                new PackageDefinition(root, needs.parameters(), "", null),
                workspace.configurer().folder());
    }

    /** Returns a connection with its paths relative to the package, even if it is the project's. */
    private Step connectionAt(StepPath path) {
        Path own = edits.workspace().configurer().folder();
        Path folder = edits.workspace()
                .project()
                .filter(project -> path.isWithin(StepPath.PROJECT))
                .map(Project::folder)
                .orElse(own);
        return new Relocation(edits.surface().catalog(), folder, own).apply(edits.step(path));
    }

    /** Throws a {@link MillraceException} unless a fragment belongs on a kind of canvas. Notes belong on all. */
    static void checkFits(Fragment fragment, boolean dataFlow) {
        Step root = fragment.content().root();
        if (!root.children().isEmpty() && root.isDataFlow() != dataFlow) {
            throw new MillraceException(
                    dataFlow
                            ? "The clipboard holds tasks. Paste them into a control flow or an event handler."
                            : "The clipboard holds components. Paste them into a data flow.");
        }
    }

    /** Adds what a fragment holds at a spot, or right of it if that is taken, and returns the new paths. */
    List<StepPath> paste(Fragment fragment, DropSpot spot, Object undoStep) {
        Surface surface = edits.surface();
        checkFits(fragment, edits.step(surface.root()).isDataFlow());
        Path folder = edits.workspace().configurer().folder();
        PackageDefinition content = new Relocation(
                        surface.catalog(), Objects.requireNonNullElse(fragment.folder(), folder), folder)
                .apply(fragment.content());
        StepPath parent = surface.pathOf(spot.parent());
        Step laidOut =
                new Placement(new Surface(content, surface.catalog(), StepPath.PACKAGE)).complete(content.root());
        Bundle pasted = Bundle.allOf(laidOut).at(spot.position()).namedFor(edits.step(parent));
        List<StepPath> paths = pasted.pathsIn(parent);
        List<String> differing = differing(content, parent);
        edits.edit(
                undoStep,
                definition -> edits.placed(
                        withDeclarations(definition, content, parent).update(parent, pasted::addTo),
                        geometry -> geometry.clearOfOthers(surface.idsOf(paths))));
        if (!differing.isEmpty()) {
            edits.workspace()
                    .notice(
                            "The pasted steps use what is already here under the same name, though it is set differently: "
                                    + String.join(", ", differing) + ".");
        }
        return paths;
    }

    /** Puts a copy beside some siblings, and returns its paths. */
    List<StepPath> duplicate(List<StepPath> members) {
        StepPath first = members.get(0);
        Point corner = Bundle.pick(
                        edits.asDrawn().find(first.parent()).orElseThrow(),
                        Bundle.byParent(members).getOrDefault(first.parent(), members))
                .corner();
        return paste(copy(members), new DropSpot(edits.surface().parentIdOf(first), corner), new Object());
    }

    /** Gives the package the variables, parameters and connections whose names mean nothing yet where the steps land. */
    private static PackageDefinition withDeclarations(
            PackageDefinition target, PackageDefinition content, StepPath parent) {
        Set<String> variables = Needs.variablesAt(target, parent).keySet();
        Set<String> connections = target.connections().keySet();
        Set<String> parameters =
                target.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
        Step brought = content.root();
        return target.withParameters(plusNew(target.parameters(), content.parameters(), Parameter::name, parameters))
                .update(
                        StepPath.PACKAGE,
                        root -> root.withVariables(
                                        plusNew(root.variables(), brought.variables(), Variable::fullName, variables))
                                .withMembers(
                                        StepPath.Kind.CONNECTION,
                                        plusNew(root.connections(), brought.connections(), Step::name, connections)));
    }

    private static <T> List<T> plusNew(List<T> own, List<T> brought, Function<T, String> name, Set<String> taken) {
        return Stream.concat(own.stream(), brought.stream().filter(item -> !taken.contains(name.apply(item))))
                .toList();
    }

    /** Names the declarations that stay behind because the package has a different one of the same name. */
    private List<String> differing(PackageDefinition content, StepPath parent) {
        PackageDefinition target = edits.workspace().definition();
        Map<String, Variable> variables = Needs.variablesAt(target, parent);
        Map<String, StepPath> connections = target.connections();
        return Stream.of(
                        content.root().connections().stream()
                                .filter(own -> Stream.ofNullable(connections.get(own.name()))
                                        .map(this::connectionAt)
                                        .anyMatch(other -> !other.equals(own)))
                                .map(own -> "connection " + Wording.quote(own.name())),
                        content.root().variables().stream()
                                .filter(own -> !variables
                                        .getOrDefault(own.fullName(), own)
                                        .equals(own))
                                .map(own -> "variable " + Wording.quote(own.name())),
                        content.parameters().stream()
                                .filter(own -> target.parameters().stream()
                                        .anyMatch(other -> other.name().equals(own.name()) && !other.equals(own)))
                                .map(own -> "parameter " + Wording.quote(own.name())))
                .flatMap(names -> names)
                .toList();
    }
}
