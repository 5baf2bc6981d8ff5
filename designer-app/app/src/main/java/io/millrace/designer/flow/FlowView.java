package io.millrace.designer.flow;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.RunSnapshot;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.CanvasListener;
import io.millrace.designer.canvas.Diagram;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.editor.ConstraintDialog;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One canvas, showing what a package, handler or data flow holds, or nothing. */
public final class FlowView implements CanvasListener {
    private final FlowHost host;
    private final Workspace workspace;
    private final Runnable onEmptyClick;
    private final Canvas canvas;
    private @Nullable StepPath root;
    private RunSnapshot run = RunSnapshot.NONE;

    FlowView(FlowHost host, String name, Runnable onEmptyClick) {
        this.host = host;
        this.workspace = host.workspace();
        this.onEmptyClick = onEmptyClick;
        this.canvas = Widgets.named(new Canvas(this), name);
    }

    public Canvas canvas() {
        return canvas;
    }

    /** Returns what is shown, as long as it exists. */
    Optional<Surface> surface() {
        return Optional.ofNullable(root)
                .map(path -> new Surface(workspace, path))
                .filter(surface -> surface.rootStep().isPresent());
    }

    Optional<FlowEdits> edits() {
        return surface().map(FlowEdits::new);
    }

    /** Redraws, now with what this step holds. */
    void show(@Nullable StepPath path) {
        boolean another = path == null || !path.equals(root);
        root = path;
        if (another || surface().isEmpty()) {
            canvas.show(new Diagram(List.of(), List.of()));
        }
        surface()
                .ifPresent(surface -> canvas.show(Diagrams.of(
                        surface,
                        new Placement(surface).asDrawn(surface.rootStep().orElseThrow()),
                        host.breakpoints())));
        showRun(run);
    }

    void showRun(RunSnapshot snapshot) {
        run = snapshot;
        surface().ifPresent(surface -> RunOverlay.show(run, surface, canvas));
    }

    /** Selects steps or, for one that is folded away, the container that hides it. */
    void select(List<StepPath> steps) {
        surface()
                .ifPresent(surface -> canvas.select(new Selection(
                        steps.stream()
                                .map(step -> surface.idOf(visible(step, surface)))
                                .collect(Collectors.toSet()),
                        Set.of())));
    }

    private StepPath visible(StepPath step, Surface surface) {
        StepPath shown = step;
        for (StepPath outer = step.parent(); surface.holds(outer); outer = outer.parent()) {
            shown = workspace.definition().find(outer).filter(Step::collapsed).isPresent() ? outer : shown;
        }
        return shown;
    }

    /** Selects the step whose properties are shown, if it is drawn here and nothing is selected: to the canvas, a renamed step is a new one. */
    void followFocus() {
        StepPath focus = workspace.focus();
        if (canvas.selection().isEmpty()
                && surface()
                        .filter(surface ->
                                surface.holds(focus) && visible(focus, surface).equals(focus))
                        .isPresent()) {
            select(List.of(focus));
        }
    }

    public void deleteSelection() {
        edits().ifPresent(edits -> edits.delete(canvas.selection()));
    }

    public void renameSelection() {
        selectedNode().ifPresent(canvas::startRename);
    }

    public void openSelection() {
        selectedStep().ifPresent(host.open());
    }

    public void arrange() {
        edits().ifPresent(FlowEdits::arrange);
        canvas.zoomToFit();
    }

    private Optional<String> selectedNode() {
        Set<String> nodes = canvas.selection().nodes();
        return nodes.size() == 1 ? nodes.stream().findFirst() : Optional.empty();
    }

    Optional<StepPath> selectedStep() {
        return surface().flatMap(surface -> selectedNode().map(surface::pathOf));
    }

    /** Returns the one selected task or container or, in a data flow, nothing. */
    public Optional<StepPath> selectedTask() {
        return selectedStep()
                .filter(step -> workspace
                        .definition()
                        .find(step.parent())
                        .filter(Step::isDataFlow)
                        .isEmpty());
    }

    /** Shows the properties of the one selected step, or else of what holds them all. */
    void focusSelection() {
        workspace.setFocus(selectedStep().or(() -> surface().map(Surface::root)).orElse(StepPath.PACKAGE));
    }

    @Override
    public void selectionChanged(Selection selection) {
        focusSelection();
    }

    @Override
    public void moved(Map<String, Point> positions) {
        edits().ifPresent(edits -> edits.move(positions));
    }

    @Override
    public void reparented(Map<String, Point> positions, @Nullable String newParent) {
        edits().ifPresent(edits -> select(edits.reparent(positions, newParent)));
    }

    @Override
    public void collapseToggled(String node) {
        edits().ifPresent(edits -> {
            StepPath container = edits.surface().pathOf(node);
            edits.setCollapsed(
                    container,
                    workspace
                            .definition()
                            .find(container)
                            .filter(Step::collapsed)
                            .isEmpty());
            focusSelection();
        });
    }

    @Override
    public void emptyClicked() {
        onEmptyClick.run();
    }

    @Override
    public void connectRequested(String fromNode, String toNode) {
        workspace.whenValidated(() -> edits().ifPresent(edits -> {
            StepPath from = edits.surface().pathOf(fromNode);
            StepPath to = edits.surface().pathOf(toNode);
            List<Link> links = edits.linksBetween(from, to, null);
            if (links.size() == 1 || links.get(0) instanceof Constraint) {
                edits.connect(new Arrow(to, links.get(0)), null);
            } else {
                Rectangle target = canvas.nodeBounds(toNode);
                new FlowMenus(host, this, edits).forOutputs(from, to).show(canvas, (int) target.getCenterX(), target.y);
            }
        }));
    }

    @Override
    public void renameRequested(String node, String newTitle) {
        edits().ifPresent(edits -> edits.rename(edits.surface().pathOf(node), newTitle));
    }

    @Override
    public void nodeOpened(String node) {
        surface().ifPresent(surface -> host.open().accept(surface.pathOf(node)));
    }

    @Override
    public void edgeOpened(String edge) {
        edits().stream()
                .flatMap(edits -> edits.selected(Selection.ofEdge(edge)).stream())
                .findFirst()
                .ifPresent(arrow -> {
                    if (arrow.link() instanceof Constraint) {
                        ConstraintDialog.open(
                                canvas, workspace, arrow.to(), arrow.link().from());
                    } else {
                        menuRequested(canvas.edgePoint(edge));
                    }
                });
    }

    @Override
    public void menuRequested(Point at) {
        edits().ifPresent(
                        edits -> new FlowMenus(host, this, edits).forSelection().show(canvas, at.x, at.y));
    }
}
