package io.millrace.designer.window;

import static java.awt.event.InputEvent.SHIFT_DOWN_MASK;

import com.formdev.flatlaf.util.UIScale;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.run.Runner;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Theme;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Preferences;
import io.millrace.designer.workspace.Workspace;
import java.awt.Dimension;
import java.awt.event.KeyEvent;
import java.util.function.Consumer;
import javax.swing.Action;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import org.jspecify.annotations.Nullable;

/** The menus, with the most used commands as buttons beside them. */
final class TopBar extends JMenuBar {
    private final Workspace workspace;
    private final FlowTabs flows;

    /** What the bar asks of the window. */
    record Hooks(Runnable run, Runnable chooseItems, Runnable exit) {}

    TopBar(
            Workspace workspace,
            Preferences preferences,
            PackageFiles files,
            FlowTabs flows,
            Runner runner,
            Hooks hooks) {
        this.workspace = workspace;
        this.flows = flows;
        Command save = new Command("Save", () -> files.save(() -> {}))
                .icon("save", Tone.MUTED)
                .shortcut(KeyEvent.VK_S, 0);
        Command undo =
                new Command("Undo", workspace::undo).icon("undo", Tone.MUTED).shortcut(KeyEvent.VK_Z, 0);
        Command redo =
                new Command("Redo", workspace::redo).icon("redo", Tone.MUTED).shortcut(KeyEvent.VK_Y, 0);
        Command arrange = new Command("Arrange", () -> flows.current().arrange()).icon("arrange", Tone.MUTED);
        Command run = new Command("Run", hooks.run()).key(KeyEvent.VK_F5, 0);
        Command stop =
                new Command("Stop", runner::stop).icon("stop", Tone.FAILURE).key(KeyEvent.VK_F5, SHIFT_DOWN_MASK);
        Command theme = themeCommand(preferences);
        addFileMenu(files, save, hooks);
        addEditMenu(undo, redo, arrange);
        menu(
                "View",
                KeyEvent.VK_V,
                onCanvas("Zoom In", Canvas::zoomIn).shortcut(KeyEvent.VK_EQUALS, 0),
                onCanvas("Zoom Out", Canvas::zoomOut).shortcut(KeyEvent.VK_MINUS, 0),
                onCanvas("Actual Size", Canvas::resetZoom).shortcut(KeyEvent.VK_0, 0),
                onCanvas("Zoom to Fit", Canvas::zoomToFit).shortcut(KeyEvent.VK_9, 0),
                null,
                theme,
                new Command("Choose Toolbox Items...", hooks.chooseItems()));
        menu("Run", KeyEvent.VK_R, run, stop);
        space(40);
        for (Command command : new Command[] {save, undo, redo, arrange}) {
            add(Widgets.toolButton(command));
            space(4);
        }
        add(Box.createHorizontalGlue());
        add(runButton(run));
        space(8);
        add(Widgets.toolButton(stop));
        space(16);
        add(Widgets.toolButton(theme));
        add(Box.createRigidArea(UIScale.scale(new Dimension(10, 40))));
        workspace.onChange(() -> {
            undo.setEnabled(workspace.canUndo());
            redo.setEnabled(workspace.canRedo());
        });
        runner.onChange(() -> {
            run.setEnabled(!runner.isRunning());
            stop.setEnabled(runner.isRunning());
        });
    }

    private void addFileMenu(PackageFiles files, Command save, Hooks hooks) {
        menu(
                "File",
                KeyEvent.VK_F,
                new Command("New", files::startNew).shortcut(KeyEvent.VK_N, 0),
                new Command(
                                "Open...",
                                () -> files.chooseAndOpen(workspace.configurer().folder()))
                        .shortcut(KeyEvent.VK_O, 0),
                new Command(
                        "Open an Example...",
                        () -> files.chooseAndOpen(workspace.home().examples())),
                null,
                save,
                new Command("Save As...", () -> files.saveAs(() -> {})).shortcut(KeyEvent.VK_S, SHIFT_DOWN_MASK),
                null,
                new Command("Exit", hooks.exit()).shortcut(KeyEvent.VK_Q, 0));
    }

    private void addEditMenu(Command undo, Command redo, Command arrange) {
        menu(
                "Edit",
                KeyEvent.VK_E,
                undo,
                redo,
                null,
                new Command("Open Editor...", () -> flows.current().openSelection()).key(KeyEvent.VK_F4, 0),
                new Command("Rename", () -> flows.current().renameSelection()).key(KeyEvent.VK_F2, 0),
                new Command("Delete", () -> flows.current().deleteSelection()).key(KeyEvent.VK_DELETE, 0),
                onCanvas("Select All", Canvas::selectAll).shortcut(KeyEvent.VK_A, 0),
                null,
                arrange);
    }

    private Command onCanvas(String name, Consumer<Canvas> action) {
        return new Command(name, () -> action.accept(flows.current().canvas()));
    }

    private Command themeCommand(Preferences preferences) {
        Command command = new Command("Switch Theme", () -> {
            Theme other = Theme.current() == Theme.DARK ? Theme.LIGHT : Theme.DARK;
            other.apply();
            preferences.setTheme(other, workspace::notice);
        });
        Runnable showIcon = () -> command.icon(Theme.current() == Theme.DARK ? "sun" : "moon", Tone.MUTED);
        addPropertyChangeListener("UI", event -> showIcon.run());
        showIcon.run();
        return command;
    }

    private static JButton runButton(Action run) {
        JButton button = Widgets.styled(Widgets.named(new JButton(run), "Run"), "run");
        button.setIcon(Icons.of("run", 16, Tone.TEXT));
        button.setToolTipText("Run (F5)");
        button.setFocusable(false);
        return button;
    }

    /** A null makes a separator. */
    private void menu(String title, int mnemonic, @Nullable Command... commands) {
        JMenu menu = new JMenu(title);
        menu.setMnemonic(mnemonic);
        for (Command command : commands) {
            if (command == null) {
                menu.addSeparator();
            } else {
                menu.add(command).setToolTipText(null);
            }
        }
        add(menu);
    }

    private void space(int width) {
        add(Box.createHorizontalStrut(UIScale.scale(width)));
    }
}
