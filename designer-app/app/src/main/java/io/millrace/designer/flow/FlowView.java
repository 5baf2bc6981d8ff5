package io.millrace.designer.flow;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.RunSnapshot;
import io.millrace.core.setting.SettingType;
import io.millrace.core.usage.Lineage;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.CanvasListener;
import io.millrace.designer.canvas.Diagram;
import io.millrace.designer.canvas.DropSpot;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.canvas.Tint;
import io.millrace.designer.editor.ConstraintDialog;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One canvas, showing what a package, handler or data flow holds, or nothing. */
public final class FlowView implements CanvasListener {
    private final FlowHost host;
    private final Workspace workspace;
    private final Kind kind;
    private final Consumer<Object> create;
    private final Canvas canvas;
    private @Nullable StepPath root;
    private Map<StepPath, Tint> tints = Map.of();
    private RunSnapshot run = RunSnapshot.NONE;
    private @Nullable Lineage lineage;
    private Runnable onSelection = () -> {};

    /** All that the diagram on the canvas was made from. Most changes of the workspace leave it as it is. */
    private List<Object> drawnFrom = List.of();

    /** Lets a new note and its first text be undone as one. */
    private @Nullable Object newNote;

    /** The tab that a view is on. */
    enum Kind {
        CONTROL_FLOW,
        DATA_FLOW,
        EVENT_HANDLERS
    }

    /** Takes what makes the data flow or handler that the view lacks, as part of an undo step. */
    FlowView(FlowHost host, Kind kind, Consumer<Object> create) {
        this.host = host;
        this.workspace = host.workspace();
        this.kind = kind;
        this.create = create;
        this.canvas = Widgets.named(new Canvas(this), SettingType.Choice.key(kind));
        canvas.getAccessibleContext().setAccessibleName(SettingType.Choice.label(kind));
        workspace.onFinishTyping(canvas::finishRename);
    }

    Workspace workspace() {
        return workspace;
    }

    /** Returns whether the package can be changed, and tells the user if not. A gesture of several edits must ask first. */
    boolean mayEdit() {
        if (workspace.isReadOnly()) {
            // The workspace words its own refusal.
            workspace.edit(UnaryOperator.identity());
        }
        return !workspace.isReadOnly();
    }

    boolean isDataFlow() {
        return kind == Kind.DATA_FLOW;
    }

    Building building() {
        return new Building(this, workspace);
    }

    public Canvas canvas() {
        return canvas;
    }

    /** Returns what is shown, as long as it exists. */
    Optional<Surface> surface() {
        return Optional.ofNullable(root)
                .map(path -> new Surface(workspace.definition(), workspace.catalog(), path))
                .filter(surface -> surface.rootStep().isPresent());
    }

    Optional<FlowEdits> edits() {
        return surface().map(surface -> new FlowEdits(workspace, surface));
    }

    /** What is added where there is no data flow or handler yet gets one. */
    FlowEdits editsCreating(Object undoStep) {
        if (surface().isEmpty()) {
            create.accept(undoStep);
        }
        return edits().orElseThrow();
    }

    /** Redraws, now with what this step holds. */
    void show(@Nullable StepPath path) {
        boolean another = path == null || !path.equals(root);
        root = path;
        if (another || surface().isEmpty()) {
            drawnFrom = List.of();
            canvas.show(new Diagram(List.of(), List.of()));
        }
        redraw();
    }

    /** Lights up a column's way through the data flow; null for none. */
    public void trace(@Nullable Lineage way) {
        lineage = way;
        surface().ifPresent(surface -> canvas.showTrace(Traces.of(surface, way, host.breakpoints())));
    }

    /** Takes what hears of each change of the selection. */
    public void onSelection(Runnable listener) {
        onSelection = listener;
    }

    /** Returns the path that is all of the selection, if that data flow is the one shown. */
    public Optional<DataPath> selectedPath(StepPath flow) {
        return isDataFlow() && flow.equals(root)
                ? selectedArrow().map(arrow -> (DataPath) arrow.link())
                : Optional.empty();
    }

    void redraw() {
        trace(lineage);
        surface().ifPresent(surface -> {
            Step top = surface.rootStep().orElseThrow();
            List<Object> sources = List.of(
                    top,
                    surface.catalog(),
                    workspace.validation(),
                    host.breakpoints().all());
            if (!sources.equals(drawnFrom)) {
                drawnFrom = sources;
                canvas.show(Diagrams.of(
                        surface, new Placement(surface).asDrawn(top), workspace.validation(), host.breakpoints()));
                showRun(run);
                showTints(tints);
            }
        });
    }

    void showTints(Map<StepPath, Tint> steps) {
        tints = steps;
        surface()
                .ifPresent(surface -> canvas.showTints(steps.entrySet().stream()
                        .filter(tinted -> tinted.getKey().isWithin(surface.root()))
                        .collect(Collectors.toMap(tinted -> surface.idOf(tinted.getKey()), Map.Entry::getValue))));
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
                                .collect(Collectors.toCollection(LinkedHashSet::new)),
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
        selectedNode().ifPresent(this::nodeOpened);
    }

    void addNote() {
        DropSpot spot = freeSpot(container -> true);
        newNote = new Object();
        select(List.of(editsCreating(newNote).addNote("Note", spot, newNote)));
        renameSelection();
    }

    /** Returns a free place in the selected container if that is open and welcome, and otherwise on the selection's level. */
    DropSpot freeSpot(Predicate<Step> welcome) {
        return canvas.freeSpot(edits().flatMap(edits -> selectedMembers().stream()
                        .findFirst()
                        .map(path -> {
                            Step step = edits.step(path);
                            boolean inside = selectedStep().isPresent()
                                    && edits.surface().isContainer(step)
                                    && !step.collapsed()
                                    && welcome.test(step);
                            return inside
                                    ? edits.surface().idOf(path)
                                    : edits.surface().parentIdOf(path);
                        }))
                .orElse(null));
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
        return surface()
                .flatMap(surface -> selectedNode().map(surface::pathOf))
                .filter(path -> path.is(StepPath.Kind.CHILD));
    }

    /** Returns the selected steps and notes, but for those that a selected container takes along. */
    List<StepPath> selectedMembers() {
        return surface().map(surface -> surface.outermost(canvas.selection())).orElse(List.of());
    }

    /** Returns the arrow that is all of the selection. */
    Optional<Arrow> selectedArrow() {
        Selection selection = canvas.selection();
        return edits().filter(edits ->
                        selection.nodes().isEmpty() && selection.edges().size() == 1)
                .flatMap(edits -> edits.selected(selection).stream().findFirst());
    }

    /** Returns the one selected task or container or, in a data flow, nothing. */
    public Optional<StepPath> selectedTask() {
        return selectedStep().filter(step -> !isDataFlow());
    }

    /** Shows the properties of the one selected step, or else of what holds them all. */
    void focusSelection() {
        workspace.setFocus(selectedStep().or(() -> surface().map(Surface::root)).orElse(StepPath.PACKAGE));
    }

    @Override
    public void selectionChanged(Selection selection) {
        focusSelection();
        onSelection.run();
    }

    @Override
    public void moved(Map<String, Point> positions) {
        edits().ifPresent(edits -> edits.move(positions));
    }

    @Override
    public void reparented(Map<String, Point> positions, @Nullable String newParent) {
        edits().ifPresent(edits -> select(edits.reparent(positions, newParent, null)));
    }

    @Override
    public void collapseToggled(String node) {
        edits().ifPresent(edits -> {
            edits.toggleCollapsed(edits.surface().pathOf(node));
            focusSelection();
        });
    }

    @Override
    public void emptyClicked() {
        if (kind == Kind.EVENT_HANDLERS && mayEdit()) {
            editsCreating(new Object());
        }
    }

    @Override
    public void connectRequested(String fromNode, String toNode) {
        surface().ifPresent(surface -> building().connect(surface.pathOf(fromNode), surface.pathOf(toNode)));
    }

    @Override
    public void nextRequested(String from, DropSpot spot) {
        surface().filter(surface -> mayEdit()).ifPresent(surface -> building().addAfter(surface.pathOf(from), spot));
    }

    @Override
    public void insertRequested(String node, DropSpot spot) {
        edits().filter(edits -> mayEdit())
                .ifPresent(edits -> select(List.of(edits.insert(edits.surface().pathOf(node), spot))));
    }

    @Override
    public void noteEdited(String note, String text) {
        Object undoStep = newNote;
        newNote = null;
        edits().ifPresent(edits -> edits.writeNote(edits.surface().pathOf(note), text, undoStep));
    }

    @Override
    public void renameRequested(String node, String newTitle) {
        edits().ifPresent(edits -> edits.rename(edits.surface().pathOf(node), newTitle));
    }

    @Override
    public void nodeOpened(String node) {
        surface()
                .map(surface -> surface.pathOf(node))
                .filter(path -> path.is(StepPath.Kind.CHILD))
                .ifPresentOrElse(host.open(), () -> canvas.startRename(node));
    }

    @Override
    public void edgeOpened(String edge) {
        edits().flatMap(edits -> edits.arrow(edge)).ifPresent(arrow -> {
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
