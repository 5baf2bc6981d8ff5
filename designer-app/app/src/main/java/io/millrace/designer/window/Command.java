package io.millrace.designer.window;

import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import java.awt.Toolkit;
import java.awt.event.ActionEvent;
import javax.swing.AbstractAction;
import javax.swing.KeyStroke;

/** Something that a menu, a button or a key does. */
final class Command extends AbstractAction {
    private final Runnable action;

    Command(String name, Runnable action) {
        super(name);
        this.action = action;
        putValue(SHORT_DESCRIPTION, name);
    }

    Command icon(String icon, Tone tone) {
        putValue(LARGE_ICON_KEY, Icons.of(icon, 18, tone));
        return this;
    }

    Command key(int code, int modifiers) {
        putValue(ACCELERATOR_KEY, KeyStroke.getKeyStroke(code, modifiers));
        return this;
    }

    /** With Ctrl, or Command on macOS. */
    Command shortcut(int code, int modifiers) {
        return key(code, modifiers | Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx());
    }

    @Override
    public void actionPerformed(ActionEvent event) {
        action.run();
    }
}
