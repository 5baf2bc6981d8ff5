package io.millrace.designer.widget;

import java.util.function.Consumer;
import javax.swing.text.JTextComponent;

/** Keeps a text field and a value in step, without echoing a change back to where it came from. */
public final class TextBinding {
    private final JTextComponent field;
    private boolean busy;

    public TextBinding(JTextComponent field, Consumer<String> onTyped) {
        this.field = field;
        Widgets.onText(field, text -> exclusively(() -> onTyped.accept(text)));
    }

    public void show(String text) {
        if (!text.equals(field.getText())) {
            exclusively(() -> {
                field.setText(text);
                field.setCaretPosition(
                        field.isFocusOwner() ? field.getDocument().getLength() : 0);
            });
        }
    }

    private void exclusively(Runnable change) {
        if (!busy) {
            busy = true;
            try {
                change.run();
            } finally {
                busy = false;
            }
        }
    }
}
