package io.millrace.designer.flow;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.designer.editor.EditorDialog;
import io.millrace.designer.run.RunSnapshot;
import io.millrace.designer.toolbox.DropTarget;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;

/** The Control Flow and Data Flow tabs, and the choice of which data flow the second shows. */
public final class FlowTabs implements DropTarget {
    private final Workspace workspace;
    private final JTabbedPane tabs = Widgets.named(new JTabbedPane(), "flow-tabs");
    private final FlowView control;
    private final FlowView data;
    private final JLabel packageName = Widgets.muted("");
    private final JComboBox<String> flowChooser = Widgets.named(new JComboBox<>(), "data-flow-chooser");
    private List<String> flows = List.of();
    private int flowIndex;
    private int opening = -1;

    public FlowTabs(Workspace workspace) {
        this.workspace = workspace;
        this.control = new FlowView(workspace, "control-flow", this::open);
        this.data = new FlowView(workspace, "data-flow", this::open);
        control.canvas()
                .setEmptyHint(
                        "Start with a task",
                        "Drag a Data Flow from the toolbox to move rows, or open an example from the File menu.");
        data.canvas()
                .setEmptyHint(
                        "Start with a source",
                        "Drag a source from the toolbox, then join it to transformations and destinations.");
        tabs.addTab("Control Flow", control.canvas());
        tabs.addTab("Data Flow", data.canvas());
        JPanel trail = new JPanel(new MigLayout("insets 0 8 0 12, gap 6, hidemode 3, aligny center", "push[][]"));
        trail.setOpaque(false);
        trail.add(packageName, "wmin 0");
        trail.add(flowChooser, "wmax 260, h 26!");
        tabs.putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, trail);
        flowChooser.getAccessibleContext().setAccessibleName("Data flow to show");
        flowChooser.addActionListener(event -> showFlow(StepPath.of(flows.get(flowChooser.getSelectedIndex()))));
        tabs.addChangeListener(event -> tabChanged());
        workspace.onChange(this::refresh);
    }

    public JTabbedPane component() {
        return tabs;
    }

    /** Returns the view in front. */
    public FlowView current() {
        return showsDataFlow() ? data : control;
    }

    /** Tells the listener, now and on each change, whether a data flow is in front. */
    public void onTabChange(Consumer<Boolean> listener) {
        tabs.addChangeListener(event -> listener.accept(showsDataFlow()));
        listener.accept(showsDataFlow());
    }

    public void showRun(RunSnapshot run) {
        control.showRun(run);
        data.showRun(run);
    }

    /** Opens a data flow's canvas, or any other step's editor. */
    public void open(StepPath path) {
        if (workspace.definition().find(path).filter(Step::isDataFlow).isPresent()) {
            showFlow(path);
        } else {
            EditorDialog.open(tabs, workspace, path);
        }
    }

    /** Brings a step into view and selects it. */
    public void reveal(StepPath path) {
        if (path.isPackage() || workspace.definition().find(path).isEmpty()) {
            workspace.setFocus(StepPath.PACKAGE);
            return;
        }
        if (path.parent().isPackage()) {
            tabs.setSelectedComponent(control.canvas());
        } else {
            showFlow(path.parent());
        }
        current().select(path.name());
        current().focusSelection();
    }

    private boolean showsDataFlow() {
        return tabs.getSelectedComponent() == data.canvas();
    }

    private void showFlow(StepPath flow) {
        boolean another = !data.path().equals(Optional.of(flow));
        workspace.setFocus(flow);
        data.show(flow);
        tabs.setSelectedComponent(data.canvas());
        refresh();
        if (another) {
            data.canvas().zoomToFit();
        }
    }

    private void tabChanged() {
        StepPath focus = workspace.focus();
        if (showsDataFlow() && !focus.isPackage() && focus.parent().isPackage() && flows.contains(focus.name())) {
            data.show(focus);
        }
        current().focusSelection();
        refresh();
    }

    private void refresh() {
        PackageDefinition definition = workspace.definition();
        boolean anotherPackage = opening != workspace.opening();
        opening = workspace.opening();
        flows = definition.root().children().stream()
                .filter(Step::isDataFlow)
                .map(Step::name)
                .toList();
        // A flow that was renamed is found again by its place in the list.
        int found = anotherPackage
                ? 0
                : data.path().map(path -> flows.indexOf(path.name())).orElse(0);
        flowIndex = found >= 0 ? found : Math.max(0, Math.min(flowIndex, flows.size() - 1));
        if (anotherPackage) {
            control.show(null);
            data.show(null);
        }
        control.show(StepPath.PACKAGE);
        data.show(flows.isEmpty() ? null : StepPath.of(flows.get(flowIndex)));
        showTrail(definition.name());
        if (anotherPackage) {
            tabs.setSelectedComponent(control.canvas());
            SwingUtilities.invokeLater(
                    () -> List.of(control, data).forEach(view -> view.canvas().zoomToFit()));
        }
        followFocus();
    }

    /** A renamed step is a new node to the canvas, which must select it again. */
    private void followFocus() {
        StepPath focus = workspace.focus();
        if (!focus.isPackage()
                && current().path().equals(Optional.of(focus.parent()))
                && current().canvas().selection().nodes().isEmpty()) {
            current().select(focus.name());
        }
    }

    private void showTrail(String name) {
        boolean choosing = showsDataFlow() && !flows.isEmpty();
        packageName.setText(choosing ? name + "  ›" : name);
        flowChooser.setVisible(choosing);
        if (choosing && !flowChooser.isPopupVisible()) {
            DefaultComboBoxModel<String> model = new DefaultComboBoxModel<>(flows.toArray(new String[0]));
            model.setSelectedItem(flows.get(flowIndex));
            flowChooser.setModel(model);
        }
    }

    @Override
    public boolean hover(PluginType type, Point onScreen) {
        Optional<Point> position = current().canvas().dropSpot(onScreen).map(spot -> spot.position());
        current()
                .canvas()
                .showDropPreview(position.map(at -> Diagrams.ghost(type, at)).orElse(null));
        return position.isPresent();
    }

    @Override
    public void drop(PluginType type, Point onScreen) {
        current().canvas().showDropPreview(null);
        current().canvas().dropSpot(onScreen).map(spot -> spot.position()).ifPresent(position -> addAt(type, position));
    }

    @Override
    public void add(PluginType type) {
        addAt(type, current().canvas().freeSpot(null).position());
    }

    /** A component dropped where there is no data flow yet gets one. */
    private void addAt(PluginType type, Point position) {
        Object oneUndoStep = new Object();
        if (current().path().isEmpty()) {
            PluginType flow = workspace.catalog().find(Step.DATA_FLOW_TYPE).orElseThrow();
            addChild(StepPath.PACKAGE, flow, control.canvas().freeSpot(null).position(), oneUndoStep);
        }
        current().select(addChild(current().path().orElseThrow(), type, position, oneUndoStep));
        current().canvas().requestFocusInWindow();
    }

    private String addChild(StepPath parent, PluginType type, Point position, Object undoStep) {
        String name = workspace.definition().find(parent).orElseThrow().freeChildName(type.name());
        Step child = Step.of(name, type.id()).withPosition(new Position(position.x, position.y));
        workspace.edit(
                undoStep,
                definition -> definition.update(
                        parent, step -> Placement.complete(step).plusChild(child)));
        return name;
    }
}
