package io.millrace.designer.editor;

import io.millrace.core.expression.Expressions;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.Widgets;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.JDialog;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/** Edits one expression, with what it can use beside it and its value or error below. */
final class ExpressionDialog {
    private final String title;
    private final ExpressionSubject subject;
    private final Background previewing = new Background();
    private final JTextArea text = Widgets.named(new JTextArea(), "expression");
    private final JTextArea value = Widgets.named(Widgets.paragraph("", Tone.MUTED), "expression-value");
    private final JTextArea error = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "expression-error");
    private @Nullable String accepted;

    ExpressionDialog(String title, ExpressionSubject subject) {
        this.title = title;
        this.subject = subject;
    }

    /** Returns the new text, or nothing if the user cancelled. */
    Optional<String> edit(Component near, String expression) {
        JDialog dialog = Dialogs.create(near, "Expression for " + title);
        text.setLineWrap(true);
        Widgets.onText(text, this::preview);
        text.setText(expression);
        preview(expression);
        JPanel body = new JPanel(
                new MigLayout("insets 16, fill, hidemode 3", "[grow, fill][280!, fill]", "[][grow, fill][40::]"));
        body.add(Widgets.muted("Expression"));
        body.add(Widgets.muted("Double-click to insert"), "wrap");
        body.add(new JScrollPane(text));
        body.add(new JScrollPane(names()), "wrap");
        body.add(value, "cell 0 2 2 1, w 0:100:, top");
        body.add(error, "cell 0 2 2 1, w 0:100:, top");
        Dialogs.show(
                dialog,
                body,
                new Dimension(760, 440),
                List.of(),
                List.of(Widgets.button("Cancel", dialog::dispose), Widgets.button("OK", () -> {
                    accepted = text.getText().strip();
                    dialog.dispose();
                })));
        previewing.cancel();
        return Optional.ofNullable(accepted);
    }

    private JList<String> names() {
        List<String> names = new ArrayList<>();
        subject.columns().names().forEach(column -> names.add("[" + column + "]"));
        subject.scope().names().forEach(variable -> names.add("@[" + variable + "]"));
        Expressions.functions().forEach(function -> names.add(function.signature()));
        JList<String> list = Widgets.named(new JList<>(names.toArray(new String[0])), "expression-names");
        list.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (event.getClickCount() == 2 && list.getSelectedValue() != null) {
                    text.replaceSelection(list.getSelectedValue());
                    text.requestFocusInWindow();
                }
            }
        });
        return list;
    }

    private void preview(String expression) {
        previewing.replace(
                () -> expression.isBlank() ? "No expression." : subject.preview(expression),
                result -> show(value, error, result),
                failure -> show(error, value, failure));
    }

    private static void show(JTextArea shown, JTextArea hidden, String message) {
        shown.setText(message);
        shown.setVisible(true);
        hidden.setVisible(false);
    }
}
