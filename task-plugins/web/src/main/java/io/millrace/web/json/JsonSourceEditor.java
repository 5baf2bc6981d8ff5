package io.millrace.web.json;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.web.editor.FileForm;
import javax.swing.JComponent;

/** Edits a JSON Source beside a preview of its rows. */
public final class JsonSourceEditor implements Editor<JsonSource.Settings> {
    @Override
    public Class<JsonSource> plugin() {
        return JsonSource.class;
    }

    @Override
    public JComponent create(EditorContext<JsonSource.Settings> context) {
        return FileForm.create(context, JsonSource.Settings::files, JsonSource.Settings::options, "format");
    }
}
