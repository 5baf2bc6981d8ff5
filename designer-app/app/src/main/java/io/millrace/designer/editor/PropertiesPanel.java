package io.millrace.designer.editor;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.api.MillraceException;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.problem.Problem;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.validation.StepFacts;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Column;
import io.millrace.designer.widget.TextBinding;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.KeyboardFocusManager;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSeparator;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/** The selected step's name, problems, simple settings and columns. What is typed here counts at once. */
public final class PropertiesPanel extends JPanel {
    private static final int MOST_SETTINGS = 4;
    private static final int MOST_COLUMNS = 200;

    private final Workspace workspace;
    private final JScrollPane scroll = Widgets.borderless(new JPanel());
    private final JButton openEditor;
    private @Nullable Page page;

    /** Takes what opens a step: its editor or, for a data flow, its canvas. */
    public PropertiesPanel(Workspace workspace, Consumer<StepPath> opener) {
        super(new MigLayout("insets 0, gap 0, fill, wrap, hidemode 3", "[fill]", "[grow, fill][]"));
        this.workspace = workspace;
        this.openEditor = Widgets.button("Open Editor...", () -> opener.accept(workspace.focus()));
        setName("properties");
        add(scroll, "wmin 0, hmin 0");
        add(openEditor, "gap 14 14 8 12");
        workspace.onChange(this::refresh);
    }

    private void refresh() {
        StepPath path = workspace.focus();
        Step step = workspace.definition().find(path).orElseThrow();
        PluginType type = workspace.catalog().find(step.type()).orElse(null);
        if (page == null || !page.isFor(path, type)) {
            page = new Page(path, type, step);
            scroll.setViewportView(page.panel);
        }
        page.update(step);
        openEditor.setVisible(!path.isPackage());
        openEditor.setText(step.isDataFlow() ? "Open Data Flow" : "Open Editor...");
    }

    /** All that is typed into one field in one go is one step for undo. */
    private static @Nullable Object fieldBeingTypedIn() {
        return KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner() instanceof JTextField field
                ? field
                : null;
    }

    private final class Page {
        private final int opening = workspace.opening();
        private final @Nullable PluginType type;
        private final StepHeading heading;
        private final JTextField nameField = Widgets.named(new JTextField(), "step-name");
        private final Column panel =
                new Column(new MigLayout("insets 14, gap 0 10, fillx, wrap, hidemode 3", "[grow, fill]"));
        private final JTextArea errors = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "step-errors");
        private final JTextArea warnings = Widgets.paragraph("", Tone.WARNING);
        private final JPanel columns =
                new JPanel(new MigLayout("insets 0, gap 8 7, fillx, wrap 2", "[grow, fill][right]"));
        private final TextBinding description;
        private StepPath path;
        private String name = "";
        private @Nullable Draft draft;
        private Schema shownColumns = Schema.EMPTY;

        Page(StepPath shown, @Nullable PluginType type, Step step) {
            this.path = shown;
            this.type = type;
            heading = new StepHeading(type, step.name(), type == null ? "Missing plugin: " + step.type() : type.name());
            panel.add(heading, "wmin 0, gapbottom 4");

            addLabelled("Name", nameField);
            nameField.addActionListener(event -> rename());
            nameField.addFocusListener(new FocusAdapter() {
                @Override
                public void focusLost(FocusEvent event) {
                    rename();
                }
            });
            JTextField describing = Widgets.named(new JTextField(), "step-description");
            description = new TextBinding(
                    describing,
                    text -> workspace.edit(
                            describing, definition -> definition.update(path, old -> old.withDescription(text))));
            addLabelled("Description", describing);
            Optional<StepFacts> facts = workspace.facts(path);
            if (type != null && facts.isPresent()) {
                addSettings(new Draft(step, type, workspace.configurer(), facts.get(), List.of()));
            }
            // Below the fields, which would otherwise jump while one is typed in.
            panel.add(errors, "w 0:100:");
            panel.add(warnings, "w 0:100:");
            panel.add(columns, "wmin 0");
        }

        /** Any other change only updates the page, which keeps the caret where it is. */
        boolean isFor(StepPath wanted, @Nullable PluginType wantedType) {
            boolean lacksSettings =
                    draft == null && type != null && workspace.facts(path).isPresent();
            return opening == workspace.opening()
                    && path.equals(wanted)
                    && Objects.equals(type, wantedType)
                    && !lacksSettings;
        }

        private void addLabelled(String text, JComponent field) {
            JLabel label = Widgets.muted(text);
            label.setLabelFor(field);
            panel.add(label, "split 2, flowy, gapbottom 4");
            panel.add(field, "w 0:100:, gaptop 0");
        }

        private void rename() {
            String wanted = nameField.getText().strip();
            StepPath old = path;
            nameField.putClientProperty(FlatClientProperties.OUTLINE, null);
            if (wanted.equals(name)
                    || opening != workspace.opening()
                    || workspace.definition().find(old).isEmpty()) {
                return;
            }
            try {
                path = old.isPackage() ? old : old.parent().child(wanted);
                workspace.rename(old, wanted);
            } catch (MillraceException e) {
                path = old;
                nameField.putClientProperty(FlatClientProperties.OUTLINE, FlatClientProperties.OUTLINE_ERROR);
                workspace.notice(e.getMessage());
            }
        }

        private void addSettings(Draft editing) {
            draft = editing;
            List<SettingSpec> simple = editing.type().settings().all().stream()
                    .filter(setting -> !(setting.type() instanceof SettingType.ListOf))
                    .limit(MOST_SETTINGS)
                    .toList();
            simple.forEach(setting -> panel.add(new SettingRow(editing, setting, false), "wmin 0"));
            editing.onChange(() ->
                    workspace.edit(fieldBeingTypedIn(), definition -> definition.update(path, old -> editing.step())));
        }

        void update(Step step) {
            if (!name.equals(step.name())) {
                name = step.name();
                heading.showName(name);
                nameField.setText(name);
                nameField.setCaretPosition(nameField.isFocusOwner() ? name.length() : 0);
            }
            List<Problem> problems = workspace.validation().problemsOf(path);
            show(errors, problems.stream().filter(Problem::isError).toList());
            show(
                    warnings,
                    problems.stream().filter(problem -> !problem.isError()).toList());
            description.show(step.description());
            Optional<StepFacts> facts = workspace.facts(path);
            if (draft != null) {
                draft.change(old -> step);
                draft.checked(facts.orElse(draft.facts()), problems);
            }
            showColumns(facts.map(known -> known.outputs().isEmpty()
                            ? known.input()
                            : known.outputs().get(0).schema())
                    .orElse(Schema.EMPTY));
        }

        private void show(JTextArea area, List<Problem> problems) {
            area.setText(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
            area.setVisible(!problems.isEmpty());
        }

        private void showColumns(Schema schema) {
            columns.setVisible(schema.size() > 0);
            if (schema.equals(shownColumns)) {
                return;
            }
            shownColumns = schema;
            columns.removeAll();
            columns.add(new JSeparator(), "span, growx, gaptop 4, gapbottom 4");
            columns.add(Widgets.styled(new JLabel("COLUMNS"), "section"), "span");
            for (Field field : schema.fields().subList(0, Math.min(MOST_COLUMNS, schema.size()))) {
                columns.add(new JLabel(field.name()), "w 0:60:");
                columns.add(Widgets.muted(field.type().toString()));
            }
            if (schema.size() > MOST_COLUMNS) {
                columns.add(Widgets.muted("and " + (schema.size() - MOST_COLUMNS) + " more"), "span");
            }
            columns.revalidate();
        }
    }
}
