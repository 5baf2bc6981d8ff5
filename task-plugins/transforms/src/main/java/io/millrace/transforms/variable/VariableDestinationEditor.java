package io.millrace.transforms.variable;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.transforms.editing.Glance;
import javax.swing.JComponent;

/** The variable, the columns that go into it, and what it will hold. */
public final class VariableDestinationEditor implements Editor<VariableDestination.Settings> {
    @Override
    public Class<VariableDestination> plugin() {
        return VariableDestination.class;
    }

    @Override
    public JComponent create(EditorContext<VariableDestination.Settings> context) {
        return context.form()
                .settings("variable", "store")
                .setting("columns")
                .setting("column")
                .row(
                        "The variable gets",
                        Glance.ofColumns(
                                context, settings -> VariableDestination.stored(settings, context.inputColumns())))
                .panel();
    }
}
