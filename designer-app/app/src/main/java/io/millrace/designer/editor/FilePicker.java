package io.millrace.designer.editor;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.api.data.ValueException;
import io.millrace.core.model.StoredPaths;
import io.millrace.designer.widget.FileDialogs;
import io.millrace.designer.widget.Widgets;
import java.nio.file.Path;
import java.util.Optional;
import javax.swing.JTextField;

/** A path box with a Browse button. Its text is the path as a package stores it. */
final class FilePicker extends JTextField {
    private final Path folder;

    FilePicker(Path folder, boolean forWriting) {
        this.folder = folder;
        putClientProperty(
                FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT,
                Widgets.iconButton("folder", "Browse...", () -> browse(forWriting)));
        Widgets.onText(this, text -> setToolTipText(file().map(Path::toString).orElse(null)));
    }

    /** Returns the absolute path, if the text is a path. */
    Optional<Path> file() {
        try {
            return getText().isBlank() ? Optional.empty() : Optional.of(StoredPaths.resolve(getText(), folder));
        } catch (ValueException e) {
            return Optional.empty();
        }
    }

    private void browse(boolean forWriting) {
        FileDialogs dialog = FileDialogs.in(folder, "Choose a File");
        file().ifPresent(dialog::proposing);
        (forWriting ? dialog.save(this) : dialog.open(this))
                .ifPresent(chosen -> setText(StoredPaths.store(chosen, folder)));
    }
}
