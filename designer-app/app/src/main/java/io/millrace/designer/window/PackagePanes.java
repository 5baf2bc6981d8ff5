package io.millrace.designer.window;

import io.millrace.api.Wording;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.model.Todo;
import io.millrace.core.plugin.TasksFolder;
import io.millrace.designer.declaration.ConnectionsStrip;
import io.millrace.designer.declaration.ParametersTab;
import io.millrace.designer.editor.properties.PropertiesPanel;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.job.JobsTab;
import io.millrace.designer.source.SourceTab;
import io.millrace.designer.tables.TablesPane;
import io.millrace.designer.toolbox.Toolbox;
import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.LazyPane;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Preferences;
import java.awt.BorderLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/**
 * Creates and connects the panes and menus of one open package. The menus are created when its tab is first selected.
 * So are the panes, unless the welcome screen covers them.
 */
final class PackagePanes {
    private final PackageTab open;
    private final PackageDocument document;
    private final Preferences preferences;
    private final FileCommands files;
    private final WelcomeController welcomeController;
    private final LazyPane<JComponent> centre = new LazyPane<>(this::newCentre);
    private final LazyPane<JComponent> bottomTabs = new LazyPane<>(this::newBottomTabs);
    private final LazyPane<PropertiesPanel> properties;
    private final LazyPane<Toolbox> toolbox;
    private final MainMenuBar menus;
    private @Nullable FlowTabs flows;
    private @Nullable RunController running;
    private @Nullable JobsTab jobs;
    private @Nullable TablesPane tables;

    PackagePanes(
            PackageTab open,
            Preferences preferences,
            PluginWatcher plugins,
            FileCommands files,
            WelcomeController welcomeController,
            Runnable exit) {
        this.open = open;
        this.document = open.document();
        this.preferences = preferences;
        this.files = files;
        this.welcomeController = welcomeController;
        this.properties = new LazyPane<>(() -> new PropertiesPanel(document, flows()::open));
        this.toolbox = new LazyPane<>(() -> newToolbox(plugins));
        Runnable finishTyping = () -> properties.ifBuilt().ifPresent(PropertiesPanel::commitPending);
        this.menus = new MainMenuBar(
                document,
                preferences,
                files,
                this::flows,
                new RunMenu(
                        document,
                        open.runner(),
                        this::running,
                        open.breakpoints(),
                        this::flows,
                        this::jobs,
                        finishTyping),
                new MainMenuBar.Hooks(
                        finishTyping,
                        () -> toolbox.content().chooseItems(),
                        welcomeController.menuItems(open, this::flows),
                        exit));
        document.pendingInput().onCommit(finishTyping);
        document.onChange(this::showPluginBanners);
        document.onChange(this::showTodoBanner);
    }

    PackageDocument document() {
        return document;
    }

    MainMenuBar menus() {
        return menus;
    }

    JComponent toolbox() {
        return toolbox;
    }

    JComponent properties() {
        return properties;
    }

    JComponent bottomTabs() {
        return bottomTabs;
    }

    JComponent centre() {
        return centre;
    }

    /** Returns the panes that must be built before the package is edited, even if they are hidden. */
    List<LazyPane<?>> mainPanes() {
        return List.of(centre, bottomTabs, toolbox, properties);
    }

    private FlowTabs flows() {
        centre.content();
        return Objects.requireNonNull(flows);
    }

    private RunController running() {
        bottomTabs.content();
        return Objects.requireNonNull(running);
    }

    private JobsTab jobs() {
        bottomTabs.content();
        return Objects.requireNonNull(jobs);
    }

    private JComponent newCentre() {
        FlowTabs tabs = new FlowTabs(
                document, open.breakpoints(), new LazyPane<>(() -> new ParametersTab(document)), this::runAlone);
        flows = tabs;
        welcomeController.acceptDrops(open, tabs);
        SourceTab.addTo(tabs.component(), document);
        JPanel panel = new JPanel(new BorderLayout());
        panel.add(open.banners(), BorderLayout.NORTH);
        panel.add(tabs.component());
        panel.add(new ConnectionsStrip(document, this::browseTables), BorderLayout.SOUTH);
        return panel;
    }

    private JComponent newBottomTabs() {
        RunController controller = new RunController(
                document, open.runner(), open.breakpoints(), flows(), preferences, open.autosaver()::saveTask);
        running = controller;
        jobs = new JobsTab(document, controller.panes(), afterwards -> files.save(open, afterwards));
        return controller.panes();
    }

    private Toolbox newToolbox(PluginWatcher plugins) {
        Toolbox items = new Toolbox(document, preferences, plugins, flows());
        flows().onTabChange(items::showComponents);
        return items;
    }

    private void browseTables(String connection) {
        if (tables == null) {
            tables = new TablesPane(document, flows(), running().panes());
        }
        tables.browse(connection);
    }

    JComponent newStatusBar() {
        return new StatusBar(document, open.runner());
    }

    void reveal(StepPath step) {
        if (!step.isPackage()) {
            // Deferred until the package has been fitted into view.
            SwingUtilities.invokeLater(() -> flows().reveal(step));
        }
    }

    void focusCanvas() {
        flows().inFront().ifPresent(view -> view.canvas().requestFocusInWindow());
    }

    void showImport(StepPath flow, boolean run) {
        // Deferred until the panes of a new tab have been laid out.
        SwingUtilities.invokeLater(() -> {
            flows().open(flow);
            focusCanvas();
            if (run) {
                running().runOrContinue();
            }
        });
    }

    private void showPluginBanners() {
        open.banners().show("plugins", String.join("\n", document.catalog().problems()));
        Optional<Path> untrusted = document.catalog().folders().untrusted().map(TasksFolder::path);
        open.banners()
                .show(
                        "trust",
                        untrusted
                                .map(tasks -> "This package comes with plugins, in " + tasks
                                        + ". They can do all that you can, so they are not loaded yet.")
                                .orElse(""),
                        Widgets.button(
                                "Trust This Folder",
                                () -> untrusted.map(Path::getParent).ifPresent(this::trust)));
    }

    /** Shows the to-dos of the package itself and of its handlers, which have no node on the canvas to mark. */
    private void showTodoBanner() {
        Step root = document.definition().root();
        List<Todo> todos = Todo.within(
                        root.withChildren(List.of()).withMembers(StepPath.Kind.CONNECTION, List.of()), StepPath.PACKAGE)
                .toList();
        open.banners()
                .ask(
                        "todo",
                        todos.isEmpty()
                                ? ""
                                : "The package itself, with its event handlers, has "
                                        + Wording.count(todos.size(), "to-do") + ".",
                        List.of(new Banners.BannerButton(
                                "Show", () -> flows().reveal(todos.get(0).step()))));
    }

    private void trust(Path folder) {
        BackgroundWorker.once(
                Executors.callable(() -> document.home().trust(folder), true), done -> {}, document.notifier()::notice);
    }

    private void runAlone(StepPath task) {
        running().runAlone(task);
    }
}
