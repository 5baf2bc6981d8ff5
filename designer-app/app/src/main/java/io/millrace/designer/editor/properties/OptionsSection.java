package io.millrace.designer.editor.properties;

import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.Problem;
import io.millrace.core.validation.StepAnalysis;
import io.millrace.designer.editor.NewConnectionMenu;
import io.millrace.designer.editor.field.SettingRow;
import io.millrace.designer.editor.field.StepDraft;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import java.awt.BorderLayout;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;

/** The part of the Properties pane that edits a step's run options, such as retries, time limit and error handling. */
final class OptionsSection extends JPanel {
    private static final List<String> ON_FAILURE = List.of(
            "retries", "retryDelay", "timeLimit", "maxErrors", "failParent", "failPackage", "onError", "keepOnFailure");
    private static final String WAIT_FOR = "waitFor";

    private final StepDraft draft;
    private final List<String> keys;
    private final JPanel waitFor = new JPanel(new BorderLayout());
    private final JTextArea unknownOptionErrors = Widgets.paragraph("", Tone.FAILURE);

    /** Creates the section. {@code edit} applies a change to the step. */
    OptionsSection(
            PackageDocument document,
            StepPath path,
            Step step,
            StepAnalysis facts,
            Consumer<UnaryOperator<Step>> edit) {
        super(new MigLayout("insets 0, gap 0 10, fillx, wrap, hidemode 3", "[grow, fill]"));
        PluginType type = document.catalog().find(Step.OPTIONS_TYPE).orElseThrow();
        draft = new StepDraft(document, path, step.optionsAsStep(), type, facts, NewConnectionMenu::offer);
        keys = TaskOptions.keysFor(document.configurer().roleOf(step), step);
        addGroup("WHEN IT FAILS", keys.stream().filter(ON_FAILURE::contains).toList());
        addGroup(
                "HOW IT RUNS",
                keys.stream().filter(key -> !ON_FAILURE.contains(key)).toList());
        add(unknownOptionErrors, "w 0:100:");
        draft.onChange(() -> edit.accept(old -> old.withOptionsOf(draft.step())));
    }

    static boolean appliesTo(StepPath path, Role role) {
        return role.isTask() || role.isComponent() || path.isPackage() || path.is(StepPath.Kind.HANDLER);
    }

    static boolean isAboutAnOption(Problem problem) {
        return problem.setting().startsWith(Step.OPTION_PREFIX);
    }

    private void addGroup(String title, List<String> members) {
        if (members.isEmpty()) {
            return;
        }
        add(new JSeparator(), "gaptop 4, h pref!");
        add(Widgets.styled(new JLabel(title), "section"), "wmin 0");
        members.stream().map(draft::spec).forEach(option -> {
            JPanel row = new SettingRow(draft, option, false).withProblems();
            if (option.key().equals(WAIT_FOR)) {
                waitFor.add(row);
                row = waitFor;
            }
            add(row, "wmin 0");
        });
    }

    void update(Step step, StepAnalysis facts, List<Problem> problems) {
        draft.change(old -> step.optionsAsStep());
        draft.setValidationResult(facts, problems);
        waitFor.setVisible(step.links().size() > 1
                || !draft.problemsOf(draft.spec(WAIT_FOR)).isEmpty());
        PropertiesPage.show(
                unknownOptionErrors,
                problems.stream()
                        .filter(OptionsSection::isAboutAnOption)
                        .filter(problem -> !keys.contains(problem.setting().substring(Step.OPTION_PREFIX.length()))));
    }
}
