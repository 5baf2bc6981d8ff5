package io.millrace.designer.window;

import static java.awt.event.InputEvent.CTRL_DOWN_MASK;
import static java.awt.event.InputEvent.SHIFT_DOWN_MASK;

import io.millrace.core.debug.Pause;
import io.millrace.core.model.StepPath;
import io.millrace.designer.debug.Breakpoints;
import io.millrace.designer.debug.BreakpointsDialog;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.flow.FlowView;
import io.millrace.designer.job.JobsTab;
import io.millrace.designer.run.DesignerRunner;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.Action;
import javax.swing.JButton;
import javax.swing.JMenu;

/** Builds the Run menu and its toolbar buttons, and enables them according to the state of the run. */
final class RunMenu {
    private final PackageDocument document;
    private final Supplier<FlowTabs> flows;
    private final JMenu menu;
    private final List<JButton> buttons;
    private final List<JButton> optionalButtons;

    /** {@code finishTyping} applies text that is still being typed, before a run starts. */
    RunMenu(
            PackageDocument document,
            DesignerRunner runner,
            Supplier<RunController> control,
            Breakpoints breakpoints,
            Supplier<FlowTabs> flows,
            Supplier<JobsTab> jobs,
            Runnable finishTyping) {
        this.document = document;
        this.flows = flows;
        MenuAction run = new MenuAction("Run", () -> control.get().runOrContinue())
                .precededBy(finishTyping)
                .key(KeyEvent.VK_F5, 0);
        MenuAction resume = new MenuAction("Resume", () -> control.get().resume(StepPath.PACKAGE))
                .precededBy(finishTyping)
                .icon("resume", Tone.MUTED)
                .key(KeyEvent.VK_F6, 0);
        MenuAction from = onTask("Run From Selected Task", task -> control.get().resume(task))
                .precededBy(finishTyping)
                .key(KeyEvent.VK_F6, CTRL_DOWN_MASK);
        MenuAction step = new MenuAction("Step", () -> control.get().step())
                .precededBy(finishTyping)
                .icon("step", Tone.MUTED)
                .key(KeyEvent.VK_F8, 0);
        MenuAction pause = new MenuAction("Pause", () -> control.get().pause()).icon("pause", Tone.MUTED);
        MenuAction stop =
                new MenuAction("Stop", runner::stop).icon("stop", Tone.FAILURE).key(KeyEvent.VK_F5, SHIFT_DOWN_MASK);
        this.menu = MenuAction.menu(
                "Run",
                KeyEvent.VK_R,
                run,
                resume,
                from,
                onTask("Run Selected Task Alone", task -> control.get().runAlone(task))
                        .precededBy(finishTyping)
                        .key(KeyEvent.VK_F5, CTRL_DOWN_MASK),
                step,
                pause,
                stop,
                null,
                new MenuAction("Run Tests", () -> control.get().runTests())
                        .precededBy(finishTyping)
                        .key(KeyEvent.VK_F7, 0),
                null,
                new MenuAction("Schedule...", () -> jobs.get().schedule()).precededBy(finishTyping),
                new MenuAction("Jobs", () -> jobs.get().show()),
                new MenuAction("Copy Command Line", () -> control.get().copyCommandLine()).precededBy(finishTyping),
                null,
                onTask("Toggle Breakpoint", breakpoints::toggle).key(KeyEvent.VK_F9, 0),
                new MenuAction(
                        "Edit Breakpoints...",
                        () -> BreakpointsDialog.open(
                                flows.get().component(),
                                document,
                                breakpoints,
                                flows.get()
                                        .inFront()
                                        .flatMap(FlowView::selectedTask)
                                        .orElse(StepPath.PACKAGE))),
                new MenuAction("Remove All Breakpoints", breakpoints::clear));
        this.optionalButtons = List.of(Widgets.toolButton(resume), Widgets.toolButton(step));
        this.buttons = List.of(
                runButton(run),
                optionalButtons.get(0),
                optionalButtons.get(1),
                Widgets.toolButton(pause),
                Widgets.toolButton(stop));
        Runnable update = () -> {
            boolean moving = runner.isRunning() && !runner.isPaused();
            run.putValue(Action.NAME, runner.isPaused() ? "Continue" : "Run");
            String stepName = runner.snapshot().pause().map(Pause::code).isPresent() ? "Step Over" : "Step";
            step.putValue(Action.NAME, stepName);
            step.putValue(Action.SHORT_DESCRIPTION, stepName);
            boolean hasTasks = !document.definition().root().children().isEmpty();
            run.setEnabled(runner.isPaused() || (hasTasks && !moving));
            step.setEnabled(run.isEnabled());
            resume.setEnabled(hasTasks && !runner.isRunning());
            from.setEnabled(!runner.isRunning());
            pause.setEnabled(moving);
            stop.setEnabled(runner.isRunning());
        };
        runner.onChange(update);
        document.onChange(update);
    }

    JMenu menu() {
        return menu;
    }

    List<JButton> buttons() {
        return buttons;
    }

    /** Returns the buttons that a narrow window hides. */
    List<JButton> optionalButtons() {
        return optionalButtons;
    }

    private MenuAction onTask(String name, Consumer<StepPath> action) {
        return new MenuAction(
                name,
                () -> flows.get()
                        .inFront()
                        .flatMap(FlowView::selectedTask)
                        .ifPresentOrElse(
                                action, () -> document.notifier().notice("Select a task or container first.")));
    }

    private static JButton runButton(Action run) {
        JButton button = Widgets.styled(Widgets.named(new JButton(run), "Run"), "run");
        button.setIcon(Icons.of("run", 16, Tone.TEXT));
        button.setToolTipText("Run or continue (F5)");
        button.setFocusable(false);
        return button;
    }
}
