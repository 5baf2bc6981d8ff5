package io.millrace.designer.window;

import io.millrace.api.Wording;
import io.millrace.api.data.Value;
import io.millrace.core.commit.InDoubtTask;
import io.millrace.core.debug.Debugger;
import io.millrace.core.debug.Pause;
import io.millrace.core.debug.PausedCode;
import io.millrace.core.history.RunAttempt;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.core.refactoring.NameUsage;
import io.millrace.designer.data.DataPane;
import io.millrace.designer.debug.Breakpoints;
import io.millrace.designer.debug.PausedScriptTab;
import io.millrace.designer.debug.WatchPane;
import io.millrace.designer.editor.properties.ProblemNavigator;
import io.millrace.designer.findusages.UsagesPane;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.history.HistoryPane;
import io.millrace.designer.job.CommandLineCopier;
import io.millrace.designer.layout.PaneVisibility;
import io.millrace.designer.prompt.ParameterPrompt;
import io.millrace.designer.run.DesignerRunner;
import io.millrace.designer.run.EngineChoice;
import io.millrace.designer.run.InDoubtDialog;
import io.millrace.designer.run.ResultsPane;
import io.millrace.designer.testing.TestsPane;
import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.LazyPane;
import io.millrace.designer.widget.ToolTabs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.Preferences;
import io.millrace.designer.workspace.SettingLabels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JTabbedPane;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the Run menu's commands, and owns the tabs below the canvas, which it switches as a run starts, pauses
 * and ends.
 */
final class RunController {
    private final PackageDocument document;
    private final DesignerRunner runner;
    private final FlowTabs flows;
    private final Preferences preferences;
    private final Supplier<Runnable> preparation;
    private final JTabbedPane panes = Widgets.named(new ToolTabs(), "bottom-tabs");
    private final JComponent results;
    private final ProblemsPane problems;
    private final LazyPane<WatchPane> watch;
    private final PausedScriptTab script;
    private final ParameterPrompt prompt;
    private final LazyPane<DataPane> data;
    private @Nullable TestsPane tests;
    private Optional<Pause> shownPause = Optional.empty();
    private Optional<StepPath> scriptStep = Optional.empty();

    /** {@code preparation} supplies a slow task, the autosave, that precedes each run. */
    RunController(
            PackageDocument document,
            DesignerRunner runner,
            Breakpoints breakpoints,
            FlowTabs flows,
            Preferences preferences,
            Supplier<Runnable> preparation) {
        this.prompt = new ParameterPrompt(document, preferences);
        this.document = document;
        this.runner = runner;
        this.flows = flows;
        this.preferences = preferences;
        this.preparation = preparation;
        this.script = new PausedScriptTab(flows.component(), breakpoints);
        breakpoints.offerIn(flows.component());
        breakpoints.offerIn(panes);
        ResultsPane resultsPane = new ResultsPane(flows);
        runner.onChange(() -> resultsPane.show(SettingLabels.of(document).inRun(runner.snapshot())));
        this.results = resultsPane.component();
        this.problems = new ProblemsPane(document, problem -> {
            if (problem.pointer().indexOf("parameters") == 0) {
                flows.showParameters();
            } else {
                flows.reveal(problem.step());
                ProblemNavigator.open(panes, document, problem);
            }
        });
        this.watch = new LazyPane<>(this::newWatchPane);
        panes.addTab("Execution Results", results);
        panes.addTab("Problems", problems.component());
        this.data = new LazyPane<>(() -> new DataPane(document, flows.dataFlowView(), runner));
        panes.addTab("Data", data);
        panes.addTab("History", new LazyPane<>(() -> new HistoryPane(document, runner)));
        panes.addTab("Watch", watch);
        LazyPane<UsagesPane> usages = new LazyPane<>(() -> new UsagesPane(document, this::goTo));
        panes.addTab("Usages", usages);
        document.refactoring().onUsages(findings -> {
            usages.content().show(findings);
            open(usages);
        });
        runner.onChange(this::followRun);
        runner.onChange(() -> problems.followRun(runner));
        document.onChange(() -> {
            panes.setTitleAt(1, problems.getRowCount() == 0 ? "Problems" : "Problems (" + problems.getRowCount() + ")");
            flows.showRun(runner.overlay());
        });
    }

    private WatchPane newWatchPane() {
        WatchPane pane = new WatchPane(document.notifier()::notice);
        runner.onChange(() -> pane.show(runner.snapshot().pause().orElse(null)));
        return pane;
    }

    private void goTo(NameUsage place) {
        flows.reveal(place.step());
        place.line().ifPresent(line -> flows.openCode(place.step(), line));
    }

    JTabbedPane panes() {
        return panes;
    }

    /** Selects a tab, and shows the lower pane if it is hidden. */
    private void open(JComponent tab) {
        panes.setSelectedComponent(tab);
        PaneVisibility.reveal(panes);
    }

    private void followRun() {
        flows.showRun(runner.overlay());
        Optional<Pause> pause = runner.snapshot().pause();
        if (pause.isPresent() && !pause.equals(shownPause)) {
            shownPause = pause;
            Optional<StepPath> viewed =
                    pause.map(Pause::viewed).map(rows -> rows.viewer().component());
            open(viewed.isPresent() ? data : watch);
            PausedCode code = pause.get().code();
            if (code == null) {
                closeScript();
                viewed.or(runner.snapshot()::pausedStep).ifPresent(flows::reveal);
            } else {
                scriptStep = Optional.of(code.step());
                PaneVisibility.reveal(flows.component());
                script.showPause(code);
            }
        } else if (!runner.isRunning() && shownPause.isPresent()) {
            shownPause = Optional.empty();
            panes.setSelectedComponent(results);
            closeScript();
        } else if (pause.isEmpty()) {
            script.showRunning();
        }
    }

    /** Goes back from a paused script to its step on the canvas. */
    private void closeScript() {
        if (script.isShowing()) {
            scriptStep.ifPresent(flows::reveal);
        }
        script.close();
    }

    /** Runs the package's tests. The Tests tab is added on first use. */
    void runTests() {
        if (tests == null) {
            tests = new TestsPane(document);
            panes.addTab("Tests", tests);
        }
        open(tests);
        tests.run();
    }

    void copyCommandLine() {
        CommandLineCopier.copyRun(panes, document, EngineChoice.of(preferences), prompt.offeredValues());
    }

    void runOrContinue() {
        startOrContinue(RunOptions.WHOLE_PACKAGE, false, Debugger::resume);
    }

    void step() {
        startOrContinue(RunOptions.WHOLE_PACKAGE, true, Debugger::step);
    }

    /** Resumes at a task or, given the package, wherever the last run failed. */
    void resume(StepPath from) {
        if (document.storage().file().isEmpty()) {
            document.notifier()
                    .notice("Only a saved package keeps checkpoints. Save it, and its later runs can be resumed.");
        } else if (from.isInHandler()) {
            document.notifier()
                    .notice("A run cannot start from a task in an event handler. Select a task in the control flow.");
        } else {
            startOrContinue(RunOptions.resumeFrom(from), false, Debugger::resume);
        }
    }

    void pause() {
        runner.debug(Debugger::pause);
        document.notifier().notice("The run pauses before its next task.");
    }

    private void startOrContinue(RunOptions options, boolean stepping, Consumer<Debugger> goOn) {
        if (runner.isPaused()) {
            watch.ifBuilt().ifPresent(WatchPane::finishEditing);
            runner.debug(goOn);
            return;
        }
        document.validation().whenCurrent(() -> {
            List<Problem> found = document.validation().latest().errors();
            int errors = found.size();
            if (errors > 0) {
                RunAttempt attempt = runner.newAttempt();
                BackgroundWorker.once(
                        () -> {
                            attempt.refused(found);
                            return attempt;
                        },
                        stored -> {},
                        document.notifier()::notice);
                open(problems.component());
                problems.component().select(0);
                document.notifier()
                        .notice("The package did not start. Fix its " + Wording.count(errors, "error") + " first.");
            } else {
                start(options, stepping);
            }
        });
    }

    /** Runs one task, even if other tasks have errors. */
    void runAlone(StepPath task) {
        if (runner.isRunning() || task.isInHandler()) {
            document.notifier()
                    .notice(
                            task.isInHandler()
                                    ? "A task in an event handler runs only on its event, so it cannot run alone."
                                    : "The package is still running.");
        } else {
            start(RunOptions.alone(task), false);
        }
    }

    private void start(RunOptions options, boolean stepping) {
        prompt.ask(panes, runner::newAttempt, parameters -> start(options, stepping, parameters));
    }

    private void start(RunOptions options, boolean stepping, Map<String, Value> parameters) {
        Consumer<String> refuse = why -> Dialogs.error(panes, "The package did not start", why);
        Consumer<List<InDoubtTask>> ask = doubts -> InDoubtDialog.ask(panes, doubts)
                .ifPresent(answers -> start(RunOptions.resumeWith(answers), false, parameters));
        panes.setSelectedComponent(results);
        EngineChoice choice = EngineChoice.of(preferences);
        if (choice.spark()) {
            RunAttempt attempt = runner.newAttempt();
            BackgroundWorker.once(
                    () -> attempt.record(() -> choice.openSpark(document.home())),
                    engine -> runner.start(options, stepping, parameters, engine, preparation.get(), refuse, ask),
                    refuse);
        } else {
            runner.start(options, stepping, parameters, null, preparation.get(), refuse, ask);
        }
    }
}
