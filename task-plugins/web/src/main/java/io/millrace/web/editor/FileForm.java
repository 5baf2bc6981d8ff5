package io.millrace.web.editor;

import io.millrace.designer.api.EditorContext;
import io.millrace.web.record.FileChoice;
import io.millrace.web.record.RecordOptions;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;

/** The editor of a source that reads records from files. */
public final class FileForm {
    private FileForm() {}

    /** Takes the name of the one setting that only this format has. */
    public static <S extends Record> JComponent create(
            EditorContext<S> context,
            Function<S, FileChoice> filesOf,
            Function<S, RecordOptions> optionsOf,
            String ownSetting) {
        RecordDraft<S> draft = new RecordDraft<>(context, optionsOf);
        AtomicReference<@Nullable FileChoice> shown = new AtomicReference<>();
        context.onChange(settings -> {
            FileChoice files = filesOf.apply(settings);
            FileChoice before = shown.getAndSet(files);
            if (!files.isSet()) {
                draft.showNothing("Choose a file, and its records and columns are proposed.", false);
            } else if (!files.equals(before)) {
                // Opening the editor changes nothing; only picking another file does.
                draft.show(files::documents, before != null);
            }
        });
        return draft.addTo(context.form().tab("General").setting("path").settings("folder", "pattern"))
                .tab("Advanced")
                .setting("severalFiles")
                .setting("fileNameColumn")
                .setting(ownSetting)
                .setting("reportOtherFields")
                .panel();
    }
}
