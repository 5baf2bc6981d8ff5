package io.millrace.designer.window;

import static java.awt.event.InputEvent.SHIFT_DOWN_MASK;

import com.formdev.flatlaf.util.SystemInfo;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.compare.CompareCommands;
import io.millrace.designer.declaration.EnvironmentSelector;
import io.millrace.designer.flow.FlowCommand;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.flow.FlowView;
import io.millrace.designer.help.ContextHelp;
import io.millrace.designer.layout.GoMenu;
import io.millrace.designer.layout.PaneVisibility;
import io.millrace.designer.layout.PaneVisibility.Area;
import io.millrace.designer.palette.CommandPalette;
import io.millrace.designer.run.EngineSelector;
import io.millrace.designer.theme.Theme;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.Preferences;
import java.awt.Dimension;
import java.awt.event.KeyEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;

/** The menu bar of one open package, with toolbar buttons for the most used commands beside the menus. */
final class MainMenuBar extends JMenuBar {
    private static final int MIN_WIDTH_FOR_ALL_BUTTONS = 1_060;

    private final PackageDocument document;
    private final Supplier<FlowTabs> flows;
    private final List<JComponent> optionalButtons = new ArrayList<>();

    /**
     * The actions and menu items that the window supplies.
     *
     * @param finishTyping applies text that is still being typed
     */
    record Hooks(Runnable finishTyping, Runnable chooseItems, List<JMenuItem> openMenuItems, Runnable exit) {}

    MainMenuBar(
            PackageDocument document,
            Preferences preferences,
            FileCommands files,
            Supplier<FlowTabs> flows,
            RunMenu running,
            Hooks hooks) {
        this.document = document;
        this.flows = flows;
        MenuAction save = new MenuAction("Save", () -> files.save(() -> {}))
                .precededBy(hooks.finishTyping())
                .icon("save", Tone.MUTED)
                .shortcut(KeyEvent.VK_S, 0);
        MenuAction undo = new MenuAction("Undo", document.undoHistory()::undo)
                .icon("undo", Tone.MUTED)
                .shortcut(KeyEvent.VK_Z, 0);
        MenuAction redo = new MenuAction("Redo", document.undoHistory()::redo)
                .icon("redo", Tone.MUTED)
                .shortcut(SystemInfo.isMacOS ? KeyEvent.VK_Z : KeyEvent.VK_Y, SystemInfo.isMacOS ? SHIFT_DOWN_MASK : 0);
        MenuAction arrange = onView("Arrange", FlowView::arrange)
                .icon("arrange", Tone.MUTED)
                .shortcut(KeyEvent.VK_A, SHIFT_DOWN_MASK);
        MenuAction theme = themeCommand(preferences);
        CanvasMenus canvas = new CanvasMenus(flows);
        JMenu file = fileMenu(files, save, hooks);
        for (int i = 0; i < hooks.openMenuItems().size(); i++) {
            file.insert(hooks.openMenuItems().get(i), 3 + i).setToolTipText(null);
        }
        add(canvas.add(file, file.getItemCount() - 1, FlowCommand.EXPORTING));
        add(canvas.add(editMenu(undo, redo), 3, FlowCommand.CLIPBOARD));
        add(canvas.canvasMenu(arrange));
        add(viewMenu(theme, hooks));
        CommandPalette palette = new CommandPalette(this, document, preferences, flows);
        add(new GoMenu(new MenuAction("Find a Task or Action...", palette::open).shortcut(KeyEvent.VK_K, 0)));
        add(running.menu());
        add(helpMenu());
        space(16);
        List<? extends JComponent> editButtons = List.of(save, undo, redo, arrange).stream()
                .map(Widgets::toolButton)
                .toList();
        addSpaced(editButtons);
        optionalButtons.addAll(editButtons);
        optionalButtons.addAll(running.optionalButtons());
        add(Box.createHorizontalGlue());
        add(palette.component());
        space(10);
        add(Box.createHorizontalGlue());
        add(new EnvironmentSelector(document));
        space(6);
        add(new EngineSelector(document, preferences));
        space(6);
        addSpaced(running.buttons());
        space(12);
        add(Widgets.toolButton(theme));
        add(Box.createRigidArea(UIScale.scale(new Dimension(10, 40))));
        document.onChange(() -> {
            undo.setEnabled(document.undoHistory().canUndo());
            redo.setEnabled(document.undoHistory().canRedo());
        });
    }

    /** Hides some buttons in a narrow window, so that Stop stays visible. */
    @Override
    public void doLayout() {
        optionalButtons.forEach(button -> button.setVisible(getWidth() >= UIScale.scale(MIN_WIDTH_FOR_ALL_BUTTONS)));
        super.doLayout();
    }

    private JMenu fileMenu(FileCommands files, MenuAction save, Hooks hooks) {
        CompareCommands compareCommands = new CompareCommands(this, document);
        return MenuAction.menu(
                "File",
                KeyEvent.VK_F,
                new MenuAction("New", files::startNew).shortcut(KeyEvent.VK_N, 0),
                new MenuAction("New Project...", files::newProject).shortcut(KeyEvent.VK_N, SHIFT_DOWN_MASK),
                new MenuAction(
                                "Open...",
                                () -> files.chooseAndOpen(document.configurer().folder()))
                        .shortcut(KeyEvent.VK_O, 0),
                null,
                save,
                new MenuAction("Save As...", () -> files.saveAs(() -> {}))
                        .precededBy(hooks.finishTyping())
                        .shortcut(KeyEvent.VK_S, SHIFT_DOWN_MASK),
                new MenuAction("Save All", files::saveAll).shortcut(KeyEvent.VK_S, KeyEvent.ALT_DOWN_MASK),
                null,
                new MenuAction("Compare with Saved", compareCommands::withSaved),
                new MenuAction("Compare with Git HEAD", compareCommands::withCommitted),
                new MenuAction("Compare with File...", compareCommands::withChosenFile),
                null,
                new MenuAction("Next Package", () -> files.packages().showAdjacent(1)).shortcut(KeyEvent.VK_PERIOD, 0),
                new MenuAction("Previous Package", () -> files.packages().showAdjacent(-1))
                        .shortcut(KeyEvent.VK_COMMA, 0),
                new MenuAction("Close", () -> files.close(files.packages().front())).shortcut(KeyEvent.VK_W, 0),
                null,
                new MenuAction("Exit", hooks.exit()).shortcut(KeyEvent.VK_Q, 0));
    }

    private JMenu editMenu(MenuAction undo, MenuAction redo) {
        return MenuAction.menu(
                "Edit",
                KeyEvent.VK_E,
                undo,
                redo,
                null,
                onView("Open Editor...", FlowView::openSelection).key(KeyEvent.VK_F4, 0),
                onSelection("Rename", FlowView::renameSelection).key(KeyEvent.VK_F2, 0),
                onSelection("Delete", FlowView::deleteSelection).key(Widgets.DELETE_KEY, 0),
                onCanvas("Select All", Canvas::selectAll).shortcut(KeyEvent.VK_A, 0));
    }

    private JMenu viewMenu(MenuAction theme, Hooks hooks) {
        return MenuAction.menu(
                "View",
                KeyEvent.VK_V,
                onCanvas("Zoom In", Canvas::zoomIn).shortcut(KeyEvent.VK_EQUALS, 0),
                onCanvas("Zoom Out", Canvas::zoomOut).shortcut(KeyEvent.VK_MINUS, 0),
                onCanvas("Actual Size", Canvas::resetZoom).shortcut(KeyEvent.VK_0, 0),
                onCanvas("Zoom to Fit", Canvas::zoomToFit).shortcut(KeyEvent.VK_9, 0),
                onCanvas("Overview Map", Canvas::toggleOverview).shortcut(KeyEvent.VK_8, 0),
                null,
                onPanes("Hide or Show Left Pane", panes -> panes.toggle(Area.LEFT))
                        .shortcut(KeyEvent.VK_1, SHIFT_DOWN_MASK),
                onPanes("Maximise or Restore Canvas", panes -> panes.toggleMaximised(Area.CANVAS))
                        .shortcut(KeyEvent.VK_2, SHIFT_DOWN_MASK),
                onPanes("Hide or Show Right Pane", panes -> panes.toggle(Area.RIGHT))
                        .shortcut(KeyEvent.VK_3, SHIFT_DOWN_MASK),
                onPanes("Hide or Show Lower Pane", panes -> panes.toggle(Area.LOWER))
                        .shortcut(KeyEvent.VK_4, SHIFT_DOWN_MASK),
                onPanes("Maximise or Restore This Pane", PaneVisibility::toggleMaximised)
                        .key(KeyEvent.VK_F11, 0),
                null,
                theme,
                new MenuAction("Choose Toolbox Items...", hooks.chooseItems()));
    }

    private JMenu helpMenu() {
        return MenuAction.menu(
                "Help",
                KeyEvent.VK_H,
                new MenuAction("Help on the Selection", () -> ContextHelp.showSelection(this, document))
                        .key(KeyEvent.VK_F1, 0),
                new MenuAction("Manual", () -> ContextHelp.showContents(this)),
                new MenuAction("Keyboard Shortcuts", () -> ContextHelp.show(this, "keyboard.md")));
    }

    private MenuAction onPanes(String name, Consumer<PaneVisibility> action) {
        return new MenuAction(name, () -> PaneVisibility.of(this).ifPresent(action));
    }

    private MenuAction onView(String name, Consumer<FlowView> action) {
        return new MenuAction(name, () -> flows.get().inFront().ifPresent(action));
    }

    private MenuAction onCanvas(String name, Consumer<Canvas> action) {
        return onView(name, view -> action.accept(view.canvas()));
    }

    private MenuAction onSelection(String name, Consumer<FlowView> action) {
        return onView(name, view -> {
            if (CanvasMenus.isEventForCanvas(view)) {
                action.accept(view);
            }
        });
    }

    private MenuAction themeCommand(Preferences preferences) {
        MenuAction command = new MenuAction("Switch Theme", () -> {
            Theme other = Theme.current() == Theme.DARK ? Theme.LIGHT : Theme.DARK;
            other.apply();
            preferences.setTheme(other, document.notifier()::notice);
        });
        Runnable showIcon = () -> command.icon(Theme.current() == Theme.DARK ? "sun" : "moon", Tone.MUTED);
        addPropertyChangeListener("UI", event -> showIcon.run());
        showIcon.run();
        return command;
    }

    private void addSpaced(List<? extends JComponent> buttons) {
        for (JComponent button : buttons) {
            add(button);
            space(4);
        }
    }

    private void space(int width) {
        add(Box.createHorizontalStrut(UIScale.scale(width)));
    }
}
