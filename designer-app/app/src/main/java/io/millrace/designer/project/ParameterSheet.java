package io.millrace.designer.project;

import io.millrace.core.json.Json;
import io.millrace.core.model.Environment;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Parameter;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.core.usage.Symbol;
import io.millrace.designer.editor.ProblemMarks;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.References;
import io.millrace.designer.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;

/** The parameters of the package or of the project, under a heading with their buttons. */
final class ParameterSheet extends JPanel {
    private static final String SECRET_HINT = "env:NAME or file:PATH";

    private final Workspace workspace;
    private final StepPath owner;
    private final Sheet sheet;
    private final JButton delete;

    /** Takes "package" or "project", and a line on what such parameters are for. */
    ParameterSheet(Workspace workspace, StepPath owner, String noun, String purpose) {
        super(new MigLayout("insets 0, gap 10 4, fill", "[][grow, fill][]0[]0[]", "[][grow, fill]"));
        this.workspace = workspace;
        this.owner = owner;
        this.sheet =
                new Sheet(noun + "-parameters", "Parameters of the " + noun, "No parameters yet. Click + to add one.");
        this.delete = Widgets.iconButton("minus", "Delete " + noun + " parameter", this::delete);
        JButton add = Widgets.iconButton("plus", "Add " + noun + " parameter", this::addParameter);
        // The focus of a quick click would arrive after the new row's cell has opened, and close it.
        add.setRequestFocusEnabled(false);
        add(Widgets.styled(new JLabel(noun.toUpperCase(Locale.ROOT)), "section"));
        add(Widgets.muted(purpose), "w 0:100:");
        JButton usages = Widgets.iconButton("search", "Find usages of " + noun + " parameter", this::findUsages);
        add(usages);
        add(add);
        add(delete, "wrap");
        add(sheet, "span, grow, wmin 0, hmin 0");
        sheet.onSelection(() -> List.of(usages, delete).forEach(button -> button.setEnabled(sheet.selected() >= 0)));
        sheet.onDeleteKey(this::delete);
        workspace.onFinishTyping(sheet::finishTyping);
        workspace.onChange(this::refresh);
    }

    private ParameterEdits edits() {
        return new ParameterEdits(workspace.definition(), owner);
    }

    private void apply(PackageDefinition edited) {
        workspace.edit(definition -> edited);
    }

    private void addParameter() {
        if (sheet.finishTyping()) {
            apply(edits().add());
            sheet.editNewRow();
        }
    }

    private void rename(Parameter parameter, String typed) {
        apply(new References(workspace)
                .follow(
                        workspace.definition(),
                        edits().rename(parameter, typed),
                        Symbol.parameter(owner, parameter.name()),
                        Symbol.parameter(owner, typed.strip())));
    }

    private void findUsages() {
        if (sheet.finishTyping() && sheet.selected() >= 0) {
            new References(workspace)
                    .find(Symbol.parameter(
                            owner, edits().all().get(sheet.selected()).name()));
        }
    }

    private void delete() {
        sheet.cancelTyping();
        if (sheet.selected() >= 0) {
            apply(edits().delete(edits().all().get(sheet.selected())));
        }
    }

    private List<Environment> environments() {
        return owner.isPackage()
                ? List.of()
                : workspace.project().map(Project::environments).orElse(List.of());
    }

    private void refresh() {
        List<Sheet.Heading> headings = new ArrayList<>(List.of(
                new Sheet.Heading("Name", 120), new Sheet.Heading("Type", 100), new Sheet.Heading("Default", 140)));
        environments().forEach(environment -> headings.add(new Sheet.Heading("In " + environment.name(), 110)));
        headings.add(new Sheet.Heading("Required", 74, true));
        headings.add(new Sheet.Heading("Sensitive", 74, true));
        headings.add(new Sheet.Heading("Description", 130));
        sheet.show(headings, edits().all().stream().map(this::row).toList());
        delete.setEnabled(sheet.selected() >= 0);
    }

    private List<Cell> row(Parameter parameter) {
        List<Cell> cells = new ArrayList<>();
        cells.add(Cell.of(parameter.name(), text -> rename(parameter, text)).with(problems(parameter, "")));
        cells.add(Cell.of(parameter.type().toString(), text -> apply(edits().setType(parameter, text)))
                .offering(parameter.sensitive() ? List.of() : TypedValues.parameterTypes())
                .with(problems(parameter, "type")));
        cells.add(defaultCell(parameter));
        environments().forEach(environment -> cells.add(overrideCell(parameter, environment)));
        cells.add(Cell.flag(parameter.required(), on -> apply(edits().setRequired(parameter, on))));
        cells.add(Cell.flag(parameter.sensitive(), on -> apply(edits().setSensitive(parameter, on))));
        cells.add(Cell.of(parameter.description(), text -> apply(edits().setDescription(parameter, text))));
        return cells;
    }

    private Cell defaultCell(Parameter parameter) {
        Json value = parameter.defaultValue();
        boolean overridden = environments().stream().anyMatch(environment -> isInEffect(parameter, environment));
        return Cell.of(
                        parameter.sensitive() ? TypedValues.secretText(value) : TypedValues.text(value),
                        text -> apply(edits().setDefault(parameter, text)))
                .hinting(parameter.sensitive() ? SECRET_HINT : value == null ? "none" : "")
                .offering(TypedValues.choices(parameter.type()))
                .with(overridden ? List.of() : problems(parameter, "default"));
    }

    private Cell overrideCell(Parameter parameter, Environment environment) {
        // Validation sees the value in effect as the default.
        List<Problem> problems = isInEffect(parameter, environment)
                ? problems(parameter, "default")
                : ProblemMarks.at(
                        workspace.validation(),
                        owner,
                        "environments",
                        environment.name(),
                        "parameters",
                        parameter.name());
        return Cell.of(
                        Overrides.show(parameter, environment.parameters().get(parameter.name())),
                        text -> apply(workspace
                                .definition()
                                .updateProject(project -> Overrides.replace(
                                        project, environment.name(), Overrides.set(environment, parameter, text)))))
                .hinting("default")
                .offering(TypedValues.choices(parameter.type()))
                .with(problems);
    }

    private boolean isInEffect(Parameter parameter, Environment environment) {
        return environment.name().equals(workspace.environment())
                && environment.parameters().get(parameter.name()) != null;
    }

    private List<Problem> problems(Parameter parameter, String key) {
        return ProblemMarks.at(workspace.validation(), owner, "parameters", parameter.name(), key);
    }
}
