package io.millrace.designer.flow;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.setting.SettingType;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.CanvasListener;
import io.millrace.designer.canvas.Diagram;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.run.RunSnapshot;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import org.jspecify.annotations.Nullable;

/** One canvas, showing the children of one step, or nothing. */
public final class FlowView implements CanvasListener {
    private final Workspace workspace;
    private final Consumer<StepPath> opener;
    private final Canvas canvas;
    private @Nullable StepPath path;
    private RunSnapshot run = RunSnapshot.NONE;

    FlowView(Workspace workspace, String name, Consumer<StepPath> opener) {
        this.workspace = workspace;
        this.opener = opener;
        this.canvas = Widgets.named(new Canvas(this), name);
    }

    public Canvas canvas() {
        return canvas;
    }

    Optional<StepPath> path() {
        return Optional.ofNullable(path);
    }

    private Optional<FlowEdits> edits() {
        return path().map(shown -> new FlowEdits(workspace, shown));
    }

    /** Redraws, now with the children of this step. */
    void show(@Nullable StepPath parentPath) {
        if (parentPath == null || !parentPath.equals(path)) {
            canvas.show(new Diagram(List.of(), List.of()));
        }
        path = parentPath;
        edits().ifPresent(
                        edits -> canvas.show(Diagrams.of(workspace, edits.path(), Placement.complete(edits.parent()))));
        showRun(run);
    }

    void showRun(RunSnapshot snapshot) {
        run = snapshot;
        // When another package is opened, its empty run can arrive before its diagram.
        path().ifPresent(shown ->
                workspace.definition().find(shown).ifPresent(parent -> RunOverlay.show(run, shown, parent, canvas)));
    }

    void select(String node) {
        canvas.select(new Selection(Set.of(node), Set.of()));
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

    public void arrange() {
        edits().ifPresent(FlowEdits::arrange);
        canvas.zoomToFit();
    }

    private Optional<String> selectedNode() {
        Set<String> nodes = canvas.selection().nodes();
        return nodes.size() == 1 ? nodes.stream().findFirst() : Optional.empty();
    }

    /** Shows the properties of the one selected node, or else of what holds the nodes. */
    void focusSelection() {
        StepPath parent = path().orElse(StepPath.PACKAGE);
        workspace.setFocus(selectedNode().map(parent::child).orElse(parent));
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
    public void reparented(Map<String, Point> positions, @Nullable String newParent) {}

    @Override
    public void collapseToggled(String node) {}

    @Override
    public void emptyClicked() {}

    @Override
    public void connectRequested(String from, String to) {
        workspace.whenValidated(() -> edits().ifPresent(edits -> {
            List<Link> links = edits.linksFrom(from);
            if (links.size() == 1 || links.get(0) instanceof Constraint) {
                edits.connect(new Arrow(to, links.get(0)));
            } else {
                JPopupMenu menu = new JPopupMenu();
                menu.add("Which output?").setEnabled(false);
                addChoices(menu, edits, from, to, null);
                Rectangle target = canvas.nodeBounds(to);
                menu.show(canvas, (int) target.getCenterX(), target.y);
            }
        }));
    }

    @Override
    public void renameRequested(String node, String newTitle) {
        edits().ifPresent(edits -> edits.rename(node, newTitle));
    }

    @Override
    public void nodeOpened(String node) {
        path().ifPresent(parent -> opener.accept(parent.child(node)));
    }

    @Override
    public void edgeOpened(String edge) {
        menuRequested(canvas.edgePoint(edge));
    }

    @Override
    public void menuRequested(Point at) {
        edits().ifPresent(edits -> {
            Selection selection = canvas.selection();
            JPopupMenu menu = new JPopupMenu();
            Optional<Step> node = selectedNode().flatMap(edits.parent()::child);
            if (node.isPresent()) {
                add(menu, node.get().isDataFlow() ? "Open Data Flow" : "Open Editor...", this::openSelection);
                add(menu, "Rename", this::renameSelection);
            } else if (selection.nodes().isEmpty() && selection.edges().size() == 1) {
                Arrow.allIn(edits.parent()).stream()
                        .filter(arrow -> selection.edges().contains(arrow.id()))
                        .forEach(arrow -> addChoices(menu, edits, arrow.link().from(), arrow.to(), arrow.link()));
                menu.addSeparator();
            }
            if (selection.nodes().isEmpty() && selection.edges().isEmpty()) {
                add(menu, "Arrange", this::arrange);
                add(menu, "Zoom to Fit", canvas::zoomToFit);
            } else {
                add(menu, "Delete", this::deleteSelection);
            }
            menu.show(canvas, at.x, at.y);
        });
    }

    private static void addChoices(JPopupMenu menu, FlowEdits edits, String from, String to, @Nullable Link current) {
        for (Link link : edits.linksFrom(from)) {
            String label =
                    link instanceof DataPath path ? path.output() : SettingType.Choice.label(((Constraint) link).on());
            JMenuItem item =
                    current == null ? new JMenuItem(label) : new JCheckBoxMenuItem(label, link.equals(current));
            item.addActionListener(event -> edits.connect(new Arrow(to, link)));
            menu.add(Widgets.named(item, label));
        }
    }

    private static void add(JPopupMenu menu, String label, Runnable action) {
        menu.add(label).addActionListener(event -> action.run());
    }
}
