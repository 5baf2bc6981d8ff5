package io.millrace.designer.project;

import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.Environment;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.Validation;
import io.millrace.designer.help.Help;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.awt.Dimension;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;

/** Edits the project's environments and the values of each. OK makes one undoable edit. */
public final class EnvironmentsDialog {
    private static final List<String> USUAL_NAMES = List.of("dev", "test", "prod");

    private final Workspace workspace;
    private final Sheet names = new Sheet("environments", "Environments", "Click + to add one.");
    private final Sheet values = new Sheet("overrides", "Values of the environment", "");
    private final JTextArea advice = Widgets.paragraph("", Tone.MUTED);
    private final JButton remove = Widgets.iconButton("minus", "Remove environment", this::remove);
    private final JButton rename = Widgets.iconButton("edit", "Rename environment", names::editSelected);
    private final Background checking = new Background();
    private Project draft;
    private Validation validation = Validation.NONE;
    private String inEffect;

    private EnvironmentsDialog(Workspace workspace, Project project) {
        this.workspace = workspace;
        this.draft = project;
        this.inEffect = workspace.environment();
    }

    /** Does nothing for a package that is in no project. */
    public static void open(Component near, Workspace workspace) {
        workspace.finishTyping();
        workspace.project().ifPresent(project -> new EnvironmentsDialog(workspace, project).show(near));
    }

    private void show(Component near) {
        JDialog dialog = Dialogs.create(near, "Environments");
        Help.offer(dialog, "variables.md#projects");
        names.showAsList();
        names.onDeleteKey(this::remove);
        names.onSelection(() -> {
            values.finishTyping();
            values.cancelTyping();
            showValues();
        });
        change(draft);
        names.select(Math.max(0, draft.environmentNames().indexOf(inEffect)));
        Dialogs.show(
                dialog,
                body(),
                new Dimension(880, 560),
                List.of(),
                List.of(Widgets.button("Cancel", dialog::dispose), Widgets.button("OK", () -> {
                    if (names.finishTyping() && values.finishTyping()) {
                        workspace.edit(definition ->
                                definition.updateProject(project -> project.withEnvironments(draft.environments())));
                        workspace.setEnvironment(inEffect);
                        dialog.dispose();
                    }
                })));
        checking.cancel();
    }

    private JPanel body() {
        JPanel list = new JPanel(new MigLayout("insets 0, gap 0 4, fill", "[grow, fill][][][]", "[28!][grow, fill]"));
        list.add(Widgets.styled(new JLabel("ENVIRONMENTS"), "section"));
        for (JButton button : List.of(Widgets.iconButton("plus", "Add environment", this::add), remove, rename)) {
            // The focus of a quick click would arrive after the name's cell has opened, and close it.
            button.setRequestFocusEnabled(false);
            list.add(button);
        }
        list.add(names, "newline, span, grow, wmin 0, hmin 0");
        JPanel grid = new JPanel(new MigLayout("insets 0, gap 0 4, fill, wrap", "[fill]", "[28!][grow, fill]"));
        grid.add(Widgets.styled(new JLabel("VALUES"), "section"));
        grid.add(values, "wmin 0, hmin 0");
        JPanel body = new JPanel(
                new MigLayout("insets 12 16 14 16, gap 16 8, fill", "[200!, fill][grow, fill]", "[grow, fill][]"));
        body.add(list, "hmin 0");
        body.add(grid, "wmin 0, hmin 0, wrap");
        body.add(advice, "span, w 0:100:");
        return body;
    }

    private Optional<Environment> selected() {
        int row = names.selected();
        return row < 0 || row >= draft.environments().size()
                ? Optional.empty()
                : Optional.of(draft.environments().get(row));
    }

    private void add() {
        if (names.finishTyping() && values.finishTyping()) {
            List<String> taken = draft.environmentNames();
            String name = USUAL_NAMES.stream()
                    .filter(usual -> !taken.contains(usual))
                    .findFirst()
                    .orElseGet(() -> Names.free("environment", taken));
            change(draft.withEnvironments(
                    Stream.concat(draft.environments().stream(), Stream.of(Environment.named(name)))
                            .toList()));
            names.editNewRow();
        }
    }

    private void remove() {
        names.cancelTyping();
        values.cancelTyping();
        selected().ifPresent(gone -> {
            inEffect = inEffect.equals(gone.name()) ? "" : inEffect;
            change(draft.withEnvironments(draft.environments().stream()
                    .filter(other -> !other.equals(gone))
                    .toList()));
        });
    }

    private void rename(Environment old, String name) {
        if (!name.equals(old.name())) {
            Names.check(name, "", "environment", draft.environmentNames());
            inEffect = inEffect.equals(old.name()) ? name : inEffect;
            change(Overrides.replace(draft, old.name(), new Environment(name, old.parameters(), old.connections())));
        }
    }

    private void change(Project changed) {
        draft = changed;
        PackageDefinition trial =
                PackageDefinition.empty(workspace.definition().name()).withProject(changed);
        StepConfigurer configurer = workspace.configurer();
        checking.replace(
                () -> PackageValidator.validate(trial, configurer),
                result -> {
                    validation = result;
                    refresh();
                },
                workspace::notice);
        refresh();
    }

    private void refresh() {
        names.show(
                List.of(new Sheet.Heading("Name", 80)),
                draft.environments().stream()
                        .map(environment ->
                                List.of(Cell.of(environment.name(), text -> rename(environment, text.strip()))))
                        .toList());
        showValues();
    }

    private void showValues() {
        Optional<Environment> shown = selected();
        List<List<Cell>> rows = shown.map(environment -> new OverrideRows(
                                draft,
                                environment,
                                validation,
                                changed -> change(Overrides.replace(draft, environment.name(), changed)))
                        .all(workspace.catalog()))
                .orElse(List.of());
        values.show(
                List.of(
                        new Sheet.Heading("Belongs to", 100),
                        new Sheet.Heading("Name", 130),
                        new Sheet.Heading("Project's value", 150),
                        new Sheet.Heading(
                                shown.map(environment -> "In " + environment.name())
                                        .orElse("Override"),
                                190)),
                rows);
        remove.setEnabled(shown.isPresent());
        rename.setEnabled(shown.isPresent());
        if (shown.isEmpty()) {
            advice.setText(
                    "An environment, such as dev or prod, gives the project's parameters and connections other values.");
        } else if (rows.isEmpty()) {
            advice.setText("The project has no parameters or connections yet. Add some, and they are listed here.");
        } else {
            advice.setText(
                    "An empty cell keeps the project's value. Type " + Overrides.EMPTY_TEXT + " for empty text.");
        }
    }
}
