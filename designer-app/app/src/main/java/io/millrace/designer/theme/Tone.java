package io.millrace.designer.theme;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import javax.swing.UIManager;

/** What a colour means. Each theme gives every tone a colour of its own. */
public enum Tone {
    TASK("task"),
    CONTAINER("container"),
    SOURCE("source"),
    TRANSFORMATION("transformation"),
    DESTINATION("destination"),
    USER_PLUGIN("userPlugin"),
    ACCENT("accent"),
    SUCCESS("success"),
    FAILURE("failure"),
    WARNING("warning"),
    MUTED("muted"),
    TEXT("text"),
    EXPRESSION("expression");

    private final String key;

    Tone(String name) {
        key = "Tone." + name;
    }

    /** Returns the colour in the current theme. Ask when painting: a kept colour misses a theme switch. */
    public Color color() {
        return requireNonNull(UIManager.getColor(key), "No theme has been applied");
    }
}
