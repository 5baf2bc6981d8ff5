package io.millrace.designer.editor;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import java.awt.Color;
import javax.swing.JButton;
import javax.swing.JTextField;

/** A one-line box for an expression, in the colour of expressions. */
final class ExpressionField extends JTextField {
    /** Returns a box for an expression over the input's columns, with a button that opens the full editor. */
    static ExpressionField forRows(Draft draft, String title) {
        ExpressionField field = new ExpressionField();
        JButton open = Widgets.iconButton(
                "expression",
                "Open the expression editor",
                () -> new ExpressionDialog(
                                title, new ExpressionSubject(draft.facts().scope(), draft.input(), null))
                        .edit(field, field.getText())
                        .ifPresent(text -> {
                            field.setText(text);
                            field.postActionEvent();
                        }));
        open.setFocusable(false);
        field.putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, open);
        return field;
    }

    @Override
    public Color getForeground() {
        return Tone.EXPRESSION.color();
    }
}
