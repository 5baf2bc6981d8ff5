package io.millrace.designer.window;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.extras.FlatSVGUtils;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.TasksFolder;
import io.millrace.designer.debug.Breakpoints;
import io.millrace.designer.editor.PropertiesPanel;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.project.ConnectionsStrip;
import io.millrace.designer.project.ParametersTab;
import io.millrace.designer.project.ProjectPane;
import io.millrace.designer.project.VariablesPane;
import io.millrace.designer.run.Runner;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.toolbox.Toolbox;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Preferences;
import io.millrace.designer.workspace.Workspace;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;

/** Puts the panes together. */
final class MainWindow extends JFrame {
    private final Workspace workspace;
    private final FlowTabs flows;
    private final PackageFiles files;
    private final Recovery recovery;
    private final RunControl running;
    private final PropertiesPanel properties;
    private final Runnable stopWatching;
    private final Banners banners = new Banners();

    MainWindow(Workspace workspace, Preferences preferences, PluginWatcher plugins) {
        Breakpoints breakpoints = new Breakpoints(workspace);
        Runner runner = new Runner(workspace, breakpoints);
        this.workspace = workspace;
        this.flows = new FlowTabs(workspace, breakpoints, new ParametersTab(workspace), this::runAlone);
        this.files = new PackageFiles(this, workspace, plugins, runner);
        this.recovery = new Recovery(workspace);
        this.running = new RunControl(workspace, runner, flows, recovery::puttingAside);
        this.properties = new PropertiesPanel(workspace, flows::open);
        this.stopWatching = plugins.watch(workspace);
        Toolbox toolbox = new Toolbox(workspace, preferences, plugins, flows);
        flows.onTabChange(toolbox::showComponents);
        getRootPane().putClientProperty(FlatClientProperties.MENU_BAR_EMBEDDED, false);
        setJMenuBar(new TopBar(
                workspace,
                preferences,
                files,
                flows,
                new RunCommands(workspace, runner, running, breakpoints, flows, properties::commitPending),
                new TopBar.Hooks(properties::commitPending, toolbox::chooseItems, this::exit)));
        layOut(toolbox, new StatusBar(workspace, runner));
        setDefaultCloseOperation(DO_NOTHING_ON_CLOSE);
        addWindowListener(new WindowAdapter() {
            @Override
            public void windowOpened(WindowEvent event) {
                flows.inFront().ifPresent(view -> view.canvas().requestFocusInWindow());
            }

            @Override
            public void windowClosing(WindowEvent event) {
                exit();
            }
        });

        workspace.onChange(this::refresh);
        recovery.offerLeftover(banners, files::whenReleased);
    }

    private void layOut(Toolbox toolbox, StatusBar status) {
        JPanel centre = new JPanel(new BorderLayout());
        centre.add(banners, BorderLayout.NORTH);
        centre.add(flows.component());
        centre.add(new ConnectionsStrip(workspace), BorderLayout.SOUTH);
        JTabbedPane left = Widgets.named(new JTabbedPane(), "left-tabs");
        left.addTab("Toolbox", toolbox);
        left.addTab("Project", new ProjectPane(workspace, projectActions()));
        JTabbedPane side = Widgets.named(new JTabbedPane(), "right-tabs");
        side.addTab("Properties", properties);
        side.addTab("Variables", new VariablesPane(workspace));
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        int bottomHeight = Math.min(220, UIScale.unscale(screen.height) / 4);
        JSplitPane middle = split(JSplitPane.VERTICAL_SPLIT, centre, sized(running.panes(), 0, bottomHeight), 1);
        JSplitPane right = split(JSplitPane.HORIZONTAL_SPLIT, middle, sized(side, 290, 0), 1);
        JPanel footer = new JPanel(new BorderLayout());
        footer.add(new JSeparator(), BorderLayout.NORTH);
        footer.add(status);
        add(split(JSplitPane.HORIZONTAL_SPLIT, sized(left, 236, 0), right, 0));
        add(footer, BorderLayout.SOUTH);
        setIconImages(FlatSVGUtils.createWindowIconImages(
                Objects.requireNonNull(Icons.class.getResource("icons/millrace.svg"))));
        setSize(Math.min(screen.width, UIScale.scale(1440)), Math.min(screen.height, UIScale.scale(900)));
        setMinimumSize(
                new Dimension(Math.min(screen.width, UIScale.scale(860)), Math.min(screen.height, UIScale.scale(520))));
        setLocationRelativeTo(null);
    }

    private ProjectPane.Actions projectActions() {
        return new ProjectPane.Actions() {
            @Override
            public void open(Path packageFile) {
                files.whenReleased(() -> files.open(packageFile));
            }

            @Override
            public void newProject() {
                files.newProject();
            }

            @Override
            public void newPackage() {
                files.newPackageInProject();
            }
        };
    }

    private static JComponent sized(JComponent pane, int width, int height) {
        pane.setPreferredSize(UIScale.scale(new Dimension(width, height)));
        return pane;
    }

    private static JSplitPane split(int orientation, JComponent first, JComponent second, double firstShare) {
        first.setMinimumSize(UIScale.scale(new Dimension(160, 80)));
        second.setMinimumSize(UIScale.scale(new Dimension(160, 80)));
        // The side that grows starts at its least, so that the other keeps the size it was given.
        if (firstShare > 0) {
            first.setPreferredSize(first.getMinimumSize());
        }
        JSplitPane pane = new JSplitPane(orientation, true, first, second);
        pane.setResizeWeight(firstShare);
        return pane;
    }

    void open(Path file) {
        files.open(file);
    }

    private void refresh() {
        setTitle(workspace.definition().name() + (workspace.isDirty() ? " *" : "") + " - Millrace");
        banners.show("plugins", String.join("\n", workspace.catalog().problems()));
        Optional<Path> untrusted = workspace.catalog().folders().untrusted().map(TasksFolder::path);
        banners.show(
                "trust",
                untrusted
                        .map(tasks -> "This package comes with plugins, in " + tasks
                                + ". They can do all that you can, so they are not loaded yet.")
                        .orElse(""),
                Widgets.button(
                        "Trust This Folder",
                        () -> untrusted.map(Path::getParent).ifPresent(this::trust)));
    }

    private void trust(Path folder) {
        Background.once(Executors.callable(() -> workspace.home().trust(folder), true), done -> {}, workspace::notice);
    }

    private void runAlone(StepPath task) {
        running.runAlone(task);
    }

    private void exit() {
        properties.commitPending();
        files.whenReleased(() ->
                Background.once(Executors.callable(recovery.closing(), true), done -> dispose(), failure -> dispose()));
    }

    @Override
    public void dispose() {
        stopWatching.run();
        recovery.stop();
        super.dispose();
    }
}
