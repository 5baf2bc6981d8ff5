package io.millrace.designer.window;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.designer.declaration.VariablesPane;
import io.millrace.designer.layout.PaneVisibility;
import io.millrace.designer.layout.PaneVisibility.Area;
import io.millrace.designer.layout.SavedWindowLayout;
import io.millrace.designer.project.ProjectPane;
import io.millrace.designer.widget.LazyPane;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.OpenDocuments;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Preferences;
import io.millrace.designer.workspace.ProjectListing;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/**
 * The designer's window. It lays out the areas around the canvas, each of which shows a pane of the selected package.
 */
final class MainWindow extends JFrame {
    private static final int BUILD_PAUSE_MILLIS = 250;

    private final PackageTabsModel packages;
    private final FileCommands files;
    private final WelcomeController welcomeController;
    private final SavedWindowLayout layout;
    private final PackagePaneSwitcher switcher;
    private final Banners banners = new Banners();
    private final FileChangeWatcher disk;
    private Runnable stopWatching = () -> {};

    /** Opens a package, or shows the welcome screen for null. Show the window before this event ends. */
    MainWindow(OpenDocuments documents, Preferences preferences, PluginWatcher plugins, @Nullable Path packageFile) {
        this.packages = new PackageTabsModel(documents);
        this.files = new FileCommands(this, packages, plugins);
        this.welcomeController = new WelcomeController(packages, files, this::frontPanes);
        // First, so that the files are read while the rest is built.
        if (packageFile == null) {
            welcomeController.showWelcome();
        } else {
            files.open(packageFile);
        }
        this.switcher = new PackagePaneSwitcher(
                packages, open -> new PackagePanes(open, preferences, plugins, files, welcomeController, this::exit));
        this.disk = new FileChangeWatcher(this, packages);
        documents.onOpenRequest(
                (file, step) -> files.open(file, () -> switcher.front().reveal(step)));
        getRootPane().putClientProperty(FlatClientProperties.MENU_BAR_EMBEDDED, false);
        this.layout = layOut(preferences, new LazyPane<>(() -> newProjectPane(documents.listing())));
        setDefaultCloseOperation(DO_NOTHING_ON_CLOSE);
        addWindowListener(new WindowAdapter() {
            @Override
            public void windowOpened(WindowEvent event) {
                welcomeController.focus();
                buildAhead(frontPanes().mainPanes().iterator());
            }

            @Override
            public void windowClosing(WindowEvent event) {
                exit();
            }
        });
        packages.onFront(front -> {
            stopWatching.run();
            stopWatching = plugins.watch(front.document());
            showFront();
        });
        packages.onChange(() -> {
            PackageDocument front = packages.front().document();
            setTitle(front.definition().name() + (front.storage().isDirty() ? " *" : "") + " - Millrace");
        });
        new RecoveryBanner(packages, files, banners).offer();
    }

    private PackagePanes frontPanes() {
        return switcher.front();
    }

    /**
     * Builds the panes behind the welcome screen while the user reads it, so that leaving it is quick. Each
     * takes a short turn on the event thread, and input is handled between them.
     */
    private static void buildAhead(Iterator<LazyPane<?>> panes) {
        if (!panes.hasNext()) {
            return;
        }
        LazyPane<?> next = panes.next();
        Timer pause = new Timer(BUILD_PAUSE_MILLIS, event -> {
            // Its package or the window may have been closed meanwhile.
            if (next.isDisplayable()) {
                next.content();
                buildAhead(panes);
            }
        });
        pause.setRepeats(false);
        pause.start();
    }

    private void showFront() {
        MainMenuBar menus = switcher.front().menus();
        if (isShowing()) {
            // While they were out of the window, the menus may have missed a change of theme.
            SwingUtilities.updateComponentTreeUI(menus);
        }
        setJMenuBar(menus);
        validate();
        repaint();
        welcomeController.focus();
    }

    private ProjectPane newProjectPane(ProjectListing listing) {
        ProjectPane project = new ProjectPane(listing, new ProjectActions(packages, files));
        packages.onChange(() -> project.show(
                packages.front().document(),
                packages.all().stream().map(PackageTab::document).toList()));
        return project;
    }

    private SavedWindowLayout layOut(Preferences preferences, JComponent project) {
        JPanel centre = new JPanel(new BorderLayout());
        centre.add(new PackageTabBar(packages, files::close), BorderLayout.NORTH);
        centre.add(switcher.newCardPanel(PackagePanes::centre));
        JTabbedPane left = Widgets.named(new JTabbedPane(), "left-tabs");
        left.addTab("Toolbox", switcher.newCardPanel(PackagePanes::toolbox));
        left.addTab("Project", project);
        JTabbedPane side = Widgets.named(new JTabbedPane(), "right-tabs");
        side.addTab("Properties", switcher.newCardPanel(PackagePanes::properties));
        side.addTab(
                "Variables", switcher.newCardPanel(panes -> new LazyPane<>(() -> new VariablesPane(panes.document()))));
        JComponent below = switcher.newCardPanel(PackagePanes::bottomTabs);
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        int bottomHeight = Math.min(220, UIScale.unscale(screen.height) / 4);
        JSplitPane middle = split(JSplitPane.VERTICAL_SPLIT, centre, sized(below, 0, bottomHeight), 1);
        JSplitPane right = split(JSplitPane.HORIZONTAL_SPLIT, middle, sized(side, 290, 0), 1);
        JSplitPane whole = split(JSplitPane.HORIZONTAL_SPLIT, sized(left, 236, 0), right, 0);
        JPanel footer = new JPanel(new BorderLayout());
        footer.add(new JSeparator(), BorderLayout.NORTH);
        footer.add(switcher.newCardPanel(PackagePanes::newStatusBar));
        add(banners, BorderLayout.NORTH);
        add(welcomeController.wrap(whole));
        add(footer, BorderLayout.SOUTH);
        setSize(Math.min(screen.width, UIScale.scale(1440)), Math.min(screen.height, UIScale.scale(900)));
        setMinimumSize(
                new Dimension(Math.min(screen.width, UIScale.scale(860)), Math.min(screen.height, UIScale.scale(520))));
        setLocationRelativeTo(null);
        PaneVisibility.install(
                getRootPane(),
                Map.of(Area.LEFT, left, Area.CANVAS, centre, Area.RIGHT, side, Area.LOWER, below),
                List.of(middle, right, whole));
        return new SavedWindowLayout(this, preferences, left, side, below);
    }

    private static JComponent sized(JComponent pane, int width, int height) {
        pane.setPreferredSize(UIScale.scale(new Dimension(width, height)));
        return pane;
    }

    private static JSplitPane split(int orientation, JComponent first, JComponent second, double firstShare) {
        first.setMinimumSize(UIScale.scale(new Dimension(160, 80)));
        second.setMinimumSize(UIScale.scale(new Dimension(160, 80)));
        // The side that grows starts at its minimum size, so that the other keeps its preferred size.
        if (firstShare > 0) {
            first.setPreferredSize(first.getMinimumSize());
        }
        JSplitPane pane = new JSplitPane(orientation, true, first, second);
        pane.setResizeWeight(firstShare);
        return pane;
    }

    private void exit() {
        files.closeAll(this::dispose);
    }

    @Override
    public void dispose() {
        PaneVisibility.of(this).ifPresent(PaneVisibility::close);
        layout.store();
        disk.stop();
        stopWatching.run();
        packages.all().forEach(open -> open.autosaver().stop());
        super.dispose();
    }
}
