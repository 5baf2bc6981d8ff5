package io.millrace.designer.editor;

import io.millrace.api.MillraceException;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.problem.Problem;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.StepFacts;
import io.millrace.designer.api.Editor;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;

/** The dialog around a step's editor, its own or a generated one. OK makes one undoable edit. */
public final class EditorDialog {
    private final Workspace workspace;
    private final StepPath path;
    private final Draft draft;
    private final Background checking = new Background();
    private final Background pluginWork = new Background();
    private final JTextArea problems = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "editor-problems");
    private String fault = "";

    private EditorDialog(Workspace workspace, StepPath path, Draft draft) {
        this.workspace = workspace;
        this.path = path;
        this.draft = draft;
    }

    /** Opens the editor of a step, or says why it has none. */
    public static void open(Component near, Workspace workspace, StepPath path) {
        workspace.whenValidated(() -> workspace.definition().find(path).ifPresent(step -> {
            Optional<PluginType> type = workspace.catalog().find(step.type());
            Optional<StepFacts> facts = workspace.facts(path);
            List<Problem> known = workspace.validation().problemsOf(path);
            if (type.isEmpty() || facts.isEmpty()) {
                Dialogs.error(
                        near,
                        step.name() + " cannot be edited",
                        known.stream().map(Problem::message).collect(Collectors.joining("\n")));
                return;
            }
            EditorDialog dialog = new EditorDialog(
                    workspace, path, new Draft(step, type.get(), workspace.configurer(), facts.get(), known));
            Background.once(() -> findEditor(type.get()), editor -> dialog.show(near, editor), failure -> {
                dialog.fault = failure;
                dialog.show(near, Optional.empty());
            });
        }));
    }

    // An editor that names this plugin's class takes this plugin's settings.
    @SuppressWarnings("unchecked")
    private static Optional<Editor<Record>> findEditor(PluginType type) {
        return type.call(() -> {
            for (Editor<?> editor :
                    ServiceLoader.load(Editor.class, type.implementation().getClassLoader())) {
                if (editor.plugin() == type.implementation()) {
                    return Optional.of((Editor<Record>) editor);
                }
            }
            return Optional.empty();
        });
    }

    private void show(Component near, Optional<Editor<Record>> editor) {
        JDialog dialog = Dialogs.create(near, draft.type().name() + " Editor");
        JComponent content = editor.flatMap(this::create).orElseGet(() -> GeneratedEditor.create(draft));
        JPanel body = new JPanel(new MigLayout("insets 0, gap 0, fill, wrap", "[fill]", "[][grow, fill]"));
        body.add(
                new StepHeading(draft.type(), draft.step().name(), draft.type().description()),
                "gap 16 16 16 4, wmin 0");
        body.add(content, "w 0:720:, hmin 0");

        JButton tidy = Widgets.button("Remove Unknown Settings", () -> draft.change(this::withoutUnknown));
        draft.onChange(() -> {
            tidy.setVisible(!withoutUnknown(draft.step()).equals(draft.step()));
            check();
        });
        draft.onChecked(this::showProblems);
        dialog.setFocusTraversalPolicy(new FirstFieldFocus());
        Dialogs.show(
                dialog,
                body,
                new Dimension(640, 300),
                List.of(tidy, Widgets.borderless(problems)),
                List.of(Widgets.button("Cancel", dialog::dispose), Widgets.button("OK", () -> {
                    finishEditing(content);
                    workspace.edit(this::withDraft);
                    dialog.dispose();
                })));
        checking.cancel();
        pluginWork.cancel();
    }

    /** An editor that throws leaves the user with the generated one, and the reason. */
    private Optional<JComponent> create(Editor<Record> editor) {
        try {
            return Optional.ofNullable(
                    draft.type().call(() -> editor.create(new DraftContext(draft, pluginWork, this::reportFault))));
        } catch (MillraceException e) {
            fault = e.getMessage();
            return Optional.empty();
        }
    }

    private void reportFault(String message) {
        fault = message;
        showProblems();
    }

    private void showProblems() {
        Stream<String> errors =
                draft.problems().stream().filter(Problem::isError).map(Problem::message);
        problems.setText(Stream.concat(Stream.of(fault).filter(text -> !text.isEmpty()), errors)
                .collect(Collectors.joining("\n")));
    }

    private void check() {
        PackageDefinition trial = withDraft(workspace.definition());
        StepConfigurer configurer = workspace.configurer();
        checking.replace(
                () -> PackageValidator.validate(trial, configurer),
                result -> draft.checked(result.facts().getOrDefault(path, draft.facts()), result.problemsOf(path)),
                this::reportFault);
    }

    private PackageDefinition withDraft(PackageDefinition definition) {
        return definition.update(path, step -> draft.step());
    }

    private Step withoutUnknown(Step step) {
        List<String> known = draft.type().settings().keys();
        Json.Members settings = draft.type().settings().withoutUnknown(step.settings());
        Step tidied = step.withSettings(settings);
        for (String key : step.expressions().keySet()) {
            tidied = known.contains(key) ? tidied : tidied.withExpression(key, "");
        }
        return tidied;
    }

    private static void finishEditing(Component component) {
        if (component instanceof JTable table && table.isEditing()) {
            table.getCellEditor().stopCellEditing();
        } else if (component instanceof Container container) {
            Stream.of(container.getComponents()).forEach(EditorDialog::finishEditing);
        }
    }
}
