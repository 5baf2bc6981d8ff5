package io.millrace.designer.editor;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import net.miginfocom.swing.MigLayout;

/** A setting's label over its field. While a property expression sets it, that expression stands in the field's place. */
final class SettingRow extends JPanel {
    private final Draft draft;
    private final SettingSpec setting;

    /** Takes whether there is room to show the help, which is otherwise a tool tip. */
    SettingRow(Draft draft, SettingSpec setting, boolean showHelp) {
        super(new MigLayout("insets 0, gap 4 5, fill, hidemode 3", "[grow, fill][]"));
        this.draft = draft;
        this.setting = setting;
        JComponent field = Fields.create(draft, setting);
        JLabel label = Widgets.muted(setting.label());
        label.setLabelFor(field);
        label.setVisible(setting.type() != SettingType.Scalar.BOOLEAN);
        add(label, "cell 0 0 2 1, wmin 0");
        Optional<DataType> expressionType =
                setting.expressionType().filter(type -> setting.type() != SettingType.Scalar.EXPRESSION);
        // A stretched check box would be toggled by a click on the blank beside it.
        String width = setting.type() == SettingType.Scalar.BOOLEAN ? "wmin 0, wmax pref" : "wmin 0";
        add(field, (expressionType.isPresent() ? "cell 0 1, " : "cell 0 1 2 1, grow, pushy, ") + width);
        expressionType.ifPresent(type -> addExpression(label, field, type));
        if (!setting.description().isEmpty()) {
            if (showHelp) {
                add(
                        Widgets.styled(Widgets.paragraph(setting.description(), Tone.MUTED), "help"),
                        "cell 0 2 2 1, w 0:100:");
            } else {
                label.setToolTipText(setting.description());
                field.setToolTipText(setting.description());
            }
        }
    }

    private void addExpression(JLabel label, JComponent field, DataType type) {
        JTextField shown = Widgets.named(new ExpressionField(), setting.key() + "-expression");
        shown.setEditable(false);
        shown.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                editExpression(type);
            }
        });
        JButton button = Widgets.iconButton(
                "expression", "Set " + setting.label() + " by an expression", () -> editExpression(type));
        button.setSelectedIcon(Icons.of("expression", 16, Tone.EXPRESSION));
        add(shown, "cell 0 1, w 0:60:");
        add(button, "cell 1 1");
        draft.onChange(() -> {
            String expression = draft.expression(setting);
            shown.setText(expression);
            shown.setCaretPosition(0);
            shown.setToolTipText(expression);
            shown.setVisible(!expression.isEmpty());
            field.setVisible(expression.isEmpty());
            label.setVisible(setting.type() != SettingType.Scalar.BOOLEAN || !expression.isEmpty());
            button.setSelected(!expression.isEmpty());
        });
    }

    private void editExpression(DataType type) {
        new ExpressionDialog(
                        setting.label(), new ExpressionSubject(draft.facts().scope(), Schema.EMPTY, type))
                .edit(this, draft.expression(setting))
                .ifPresent(text -> draft.change(step -> step.withExpression(setting.key(), text)));
    }
}
