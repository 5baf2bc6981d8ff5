package io.millrace.transforms.column;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.transforms.conversion.DecimalMark;
import io.millrace.transforms.editing.ColumnGrid;
import io.millrace.transforms.editing.Glance;
import io.millrace.transforms.editing.Parts;
import java.util.List;
import javax.swing.JComponent;

/** The input's columns to tick, their new types, and what that leads to. */
public final class DataConversionEditor implements Editor<DataConversion.Settings> {
    @Override
    public Class<DataConversion> plugin() {
        return DataConversion.class;
    }

    @Override
    public JComponent create(EditorContext<DataConversion.Settings> context) {
        Schema input = context.inputColumns();
        JComponent grid = new ColumnGrid<>(
                        context,
                        DataConversion.Settings::columns,
                        DataConversion.Change::column,
                        column -> new DataConversion.Change(column, DataType.TEXT, "", DecimalMark.PLAIN, ""))
                .panel();
        JComponent result = Glance.of(
                context,
                List.of("Column", "From", "To", "Goes"),
                settings -> settings.columns().stream()
                        .map(change -> List.of(
                                change.name(),
                                Glance.typeOf(input, change.column().name()),
                                change.type().toString(),
                                change.name().equals(change.column().name()) ? "in its place" : "at the end"))
                        .toList());
        return context.form()
                .growingRow("Tick the columns to convert, then choose their types", grid)
                .row(
                        "",
                        Parts.note(
                                "A value that would be rounded or cut makes a bad row. A format is such as dd/MM/yyyy."))
                .row("Result", result)
                .panel();
    }
}
