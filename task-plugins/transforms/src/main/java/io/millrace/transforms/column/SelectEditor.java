package io.millrace.transforms.column;

import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.transforms.editing.ColumnGrid;
import io.millrace.transforms.editing.Glance;
import io.millrace.transforms.editing.Parts;
import java.util.List;
import javax.swing.JComponent;

/** The input's columns to tick, their new names and order, and the result. */
public final class SelectEditor implements Editor<Select.Settings> {
    @Override
    public Class<Select> plugin() {
        return Select.class;
    }

    @Override
    public JComponent create(EditorContext<Select.Settings> context) {
        Schema input = context.inputColumns();
        JComponent grid = new ColumnGrid<>(
                        context,
                        Select.Settings::columns,
                        Select.Choice::column,
                        column -> new Select.Choice(column, ""))
                .panel();
        JComponent result = Glance.of(
                context,
                List.of("Column", "Type", "Renamed from"),
                settings -> Select.kept(settings, input).stream()
                        .map(kept -> describe(kept.name(), input.field(kept.position())))
                        .toList());
        return context.form()
                .tab("Columns")
                .growingRow("Tick the columns to keep, then rename and order them", grid)
                .settings("others")
                .growingRow("Result", result)
                .tab("Columns to Drop")
                .row("", Parts.note("When all other columns pass, tick here those that are not to."))
                .setting("except")
                .panel();
    }

    private static List<String> describe(String name, Field source) {
        return List.of(name, source.type().toString(), name.equals(source.name()) ? "" : source.name());
    }
}
