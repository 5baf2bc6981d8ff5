package io.millrace.transforms.unpivot;

import io.millrace.api.data.Schema;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.transforms.editing.ColumnGrid;
import io.millrace.transforms.editing.Glance;
import java.util.List;
import javax.swing.JComponent;

/** The columns to tick, and the rows that one input row becomes. */
public final class UnpivotEditor implements Editor<Unpivot.Settings> {
    @Override
    public Class<Unpivot> plugin() {
        return Unpivot.class;
    }

    @Override
    public JComponent create(EditorContext<Unpivot.Settings> context) {
        Schema input = context.inputColumns();
        JComponent grid = new ColumnGrid<>(
                        context,
                        Unpivot.Settings::columns,
                        Unpivot.Turned::column,
                        column -> new Unpivot.Turned(column, ""))
                .panel();
        JComponent result = Glance.of(context, List.of("Name", "Value", "Repeated columns"), settings -> {
            String repeated = String.join(", ", Unpivot.repeated(settings, input));
            return settings.columns().stream()
                    .map(turned ->
                            List.of(turned.name(), "from " + turned.column().name(), repeated))
                    .toList();
        });
        return context.form()
                .growingRow("Tick the columns to turn into rows", grid)
                .settings("nameColumn", "valueColumn", "keepNulls")
                .row("Each row becomes", result)
                .panel();
    }
}
