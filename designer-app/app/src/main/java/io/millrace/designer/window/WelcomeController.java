package io.millrace.designer.window;

import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import io.millrace.designer.editor.EditorDialog;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.importdata.FileDropHandler;
import io.millrace.designer.importdata.ImportDataDialog;
import io.millrace.designer.importdata.ImportedPackage;
import io.millrace.designer.importdata.SourceAdder;
import io.millrace.designer.migration.SsisFiles;
import io.millrace.designer.welcome.Examples;
import io.millrace.designer.welcome.RecentFiles;
import io.millrace.designer.welcome.WelcomeScreen;
import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.LazyPane;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import java.awt.CardLayout;
import java.awt.Point;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/**
 * Handles the ways to start work: the welcome screen, Import Data, Import from SSIS, dropped files, examples and recent
 * files.
 */
final class WelcomeController {
    private static final String WORK = "work";
    private static final String WELCOME = "welcome";
    private static final String NOTES = "assumed";

    private final JPanel cards = new JPanel(new CardLayout());
    private final PackageTabsModel packages;
    private final FileCommands files;
    private final Supplier<PackagePanes> frontPanes;
    private final Examples examples;
    private final RecentFiles recentFiles;
    private List<Path> recent = List.of();
    private Optional<Path> noted = Optional.empty();
    private @Nullable WelcomeScreen showWelcome;

    WelcomeController(PackageTabsModel packages, FileCommands files, Supplier<PackagePanes> frontPanes) {
        this.packages = packages;
        this.files = files;
        this.frontPanes = frontPanes;
        this.examples = new Examples(front().home());
        this.recentFiles = new RecentFiles(front().home());
        // This first list must not replace a newer one from a package that was opened meanwhile.
        BackgroundWorker.once(
                recentFiles::existing, found -> recent = recent.isEmpty() ? found : recent, front().notifier()::notice);
        packages.onChange(this::addFrontToRecent);
    }

    private PackageDocument front() {
        return packages.front().document();
    }

    private void addFrontToRecent() {
        Optional<Path> file = front().storage().file().map(PackageFile::path);
        if (file.isPresent() && !file.equals(noted)) {
            noted = file;
            BackgroundWorker.once(
                    () -> recentFiles.add(file.get()), found -> recent = found, front().notifier()::notice);
        }
    }

    /** Returns a panel that shows either the given panes or the welcome screen. */
    JComponent wrap(JComponent work) {
        cards.add(work, WORK);
        if (showWelcome != null) {
            leaveWelcomeOnChange();
        }
        return cards;
    }

    /** Shows the welcome screen until a package is opened or begun. Call it before {@link #wrap}. */
    void showWelcome() {
        WelcomeScreen screen = new WelcomeScreen(
                examples,
                recentFiles,
                new WelcomeScreen.Actions(
                        this::importData,
                        this::importSsis,
                        this::leaveWelcome,
                        files::newProject,
                        () -> files.chooseAndOpen(front().configurer().folder()),
                        files::open));
        screen.setTransferHandler(
                dropHandler((dropped, point) -> dropped.stream().findFirst().ifPresent(this::openOrImport), front()));
        showWelcome = screen;
        cards.add(screen, WELCOME);
    }

    private void leaveWelcomeOnChange() {
        PackageTab blank = packages.front();
        int generation = front().generation();
        packages.onChange(() -> {
            boolean replaced = !packages.front().equals(blank);
            if (showWelcome != null && (replaced || !blank.isBlank() || front().generation() != generation)) {
                leaveWelcome();
                if (replaced) {
                    files.close(blank);
                }
            }
        });
    }

    private void leaveWelcome() {
        if (showWelcome != null) {
            cards.remove(showWelcome);
            showWelcome = null;
            ((CardLayout) cards.getLayout()).show(cards, WORK);
            focus();
        }
    }

    /** Gives the keyboard to the welcome screen, or else makes the package ready for it and gives it to the canvas. */
    void focus() {
        if (showWelcome != null) {
            showWelcome.focusFirst();
        } else {
            frontPanes.get().mainPanes().forEach(LazyPane::content);
            frontPanes.get().focusCanvas();
        }
    }

    private void importData() {
        SourceAdder.choose(cards, front().configurer().folder()).ifPresent(this::openOrImport);
    }

    private void importSsis() {
        SsisFiles.choose(cards, front().configurer().folder()).ifPresent(source -> files.importSsis(List.of(source)));
    }

    /** Returns a drop handler that imports any SSIS files together, and otherwise passes the files on. */
    private FileDropHandler dropHandler(BiConsumer<List<Path>, Optional<Point>> others, PackageDocument document) {
        return new FileDropHandler(
                (dropped, point) -> {
                    List<Path> ofSsis = SsisFiles.among(dropped);
                    if (ofSsis.isEmpty()) {
                        others.accept(dropped, point);
                    } else {
                        files.importSsis(ofSsis);
                    }
                },
                document.notifier()::notice);
    }

    private void openOrImport(Path file) {
        BackgroundWorker.once(
                () -> SourceAdder.isPackage(file),
                isPackage -> {
                    if (isPackage) {
                        files.open(file);
                    } else {
                        ImportDataDialog.open(cards, front(), file, this::openImported);
                    }
                },
                front().notifier()::notice);
    }

    private void openImported(ImportedPackage made, boolean run) {
        PackageDocument context = front();
        PackageDocument fresh = packages.showBlank().document();
        context.storage().projectFile().ifPresent(project -> fresh.storage().startNewIn(project, context.catalog()));
        frontPanes.get().showImport(made.fill(fresh), run);
    }

    /** Lets files be dropped on a package's canvases. */
    void acceptDrops(PackageTab open, FlowTabs flows) {
        flows.component().setTransferHandler(dropHandler(sourceAdder(open, flows)::add, open.document()));
    }

    private SourceAdder sourceAdder(PackageTab open, FlowTabs flows) {
        return new SourceAdder(open.document(), flows, (source, notes) -> showNotes(open, source, notes), files::open);
    }

    /** Returns the items of a package's File menu that start work. */
    List<JMenuItem> menuItems(PackageTab open, Supplier<FlowTabs> flows) {
        PackageDocument document = open.document();
        return List.of(
                recentMenu(),
                new JMenuItem(new MenuAction(
                        "Open an Example...",
                        () -> BackgroundWorker.once(
                                examples::folder, files::chooseAndOpen, document.notifier()::notice))),
                new JMenuItem(new MenuAction("Import Data...", this::importData)
                        .shortcut(KeyEvent.VK_O, InputEvent.SHIFT_DOWN_MASK)),
                new JMenuItem(new MenuAction("Import from SSIS...", this::importSsis)),
                new JMenuItem(new MenuAction(
                        "Add a Source from a File...",
                        () -> SourceAdder.choose(cards, document.configurer().folder())
                                .ifPresent(
                                        file -> sourceAdder(open, flows.get()).add(List.of(file), Optional.empty())))));
    }

    /**
     * Shows what was guessed about a new source, until the user dismisses that, checks the source or leaves its flow.
     */
    private static void showNotes(PackageTab open, StepPath source, String notes) {
        PackageDocument document = open.document();
        open.banners().inform(NOTES, notes, Widgets.button("Check the Source...", () -> {
            open.banners().dismiss(NOTES);
            EditorDialog.open(open.banners(), document, source);
        }));
        document.onChange(new Runnable() {
            @Override
            public void run() {
                if (document.definition().find(source).isEmpty()
                        || !document.selection().step().isWithin(source.parent())) {
                    document.removeListener(this);
                    open.banners().show(NOTES, "");
                }
            }
        });
    }

    private JMenu recentMenu() {
        JMenu menu = new JMenu("Open Recent");
        menu.getModel().addChangeListener(event -> {
            if (!menu.isPopupMenuVisible()) {
                menu.removeAll();
                recent.forEach(file -> menu.add(new MenuAction(file.toString(), () -> files.open(file))));
                if (recent.isEmpty()) {
                    menu.add("None yet").setEnabled(false);
                }
            }
        });
        return menu;
    }
}
