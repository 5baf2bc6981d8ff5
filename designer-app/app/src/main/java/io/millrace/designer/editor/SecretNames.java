package io.millrace.designer.editor;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.secret.Secrets;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.FileDialogs;
import io.millrace.designer.widget.Widgets;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.swing.JTextField;

/**
 * How the name of a secret is entered. The user types its {@code env:} or {@code file:} too, since that is all that tells a
 * name from a pasted password.
 */
final class SecretNames {
    private static final Pattern NAME = Pattern.compile("env:\\s*[A-Za-z_][\\w.-]*|file:.*\\S");

    private SecretNames() {}

    static JTextField box(Supplier<Path> folder) {
        JTextField box = new JTextField();
        box.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "env:VARIABLE or file:PATH");
        box.putClientProperty(FlatClientProperties.TEXT_FIELD_LEADING_ICON, Icons.of("secret", 14, Tone.MUTED));
        box.putClientProperty(
                FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT,
                Widgets.iconButton(
                        "folder",
                        "Choose the file that holds the secret",
                        () -> FileDialogs.in(folder.get(), "Choose a File")
                                .open(box)
                                .ifPresent(file -> box.setText("file:" + StoredPaths.store(file, folder.get())))));
        return box;
    }

    static boolean isName(String text) {
        return NAME.matcher(text.strip()).matches();
    }

    /** Returns why a text is not kept, without repeating it; or "" for a name or the start of one. */
    static String refusal(String text) {
        return isName(text) || "env:".startsWith(text.strip()) || "file:".startsWith(text.strip())
                ? ""
                : "That is not kept, as a package never holds a secret. Name where it is: env:VARIABLE or file:PATH.";
    }

    /** Returns a stored value, masked if someone wrote the secret itself into the file. */
    static String shown(String stored) {
        return stored.isEmpty() || Secrets.isReference(stored) ? stored : Secrets.MASK;
    }
}
