package io.millrace.web.xml;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.web.editor.FileForm;
import javax.swing.JComponent;

/** Edits an XML Source beside a preview of its rows. */
public final class XmlSourceEditor implements Editor<XmlSource.Settings> {
    @Override
    public Class<XmlSource> plugin() {
        return XmlSource.class;
    }

    @Override
    public JComponent create(EditorContext<XmlSource.Settings> context) {
        return FileForm.create(context, XmlSource.Settings::files, XmlSource.Settings::options, "keepPrefixes");
    }
}
