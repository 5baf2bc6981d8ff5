package io.millrace.transforms.route;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.transforms.editing.Glance;
import io.millrace.transforms.editing.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;

/** Shows how the columns of the inputs line up by name. */
public final class UnionAllEditor implements Editor<UnionAll.Settings> {
    @Override
    public Class<UnionAll> plugin() {
        return UnionAll.class;
    }

    @Override
    public JComponent create(EditorContext<UnionAll.Settings> context) {
        List<Schema> inputs = context.inputs();
        List<String> headings = new ArrayList<>(List.of("Column", "Type"));
        IntStream.rangeClosed(1, inputs.size()).forEach(number -> headings.add("Input " + number));
        JComponent mapping = Glance.of(
                context,
                headings,
                settings -> UnionAll.columnsOf(inputs).fields().stream()
                        .map(column -> Stream.concat(
                                        Stream.of(column.name(), column.type().toString()),
                                        inputs.stream().map(input -> arrival(column, input, settings)))
                                .toList())
                        .toList());
        return context.form()
                .growingRow("Columns, matched by name", mapping)
                .row("", Parts.note("To match columns whose names differ, rename them in a Select before this."))
                .setting("allowMissing")
                .panel();
    }

    private static String arrival(Field column, Schema input, UnionAll.Settings settings) {
        if (!input.contains(column.name())) {
            return settings.allowMissing() ? "(null)" : "(missing)";
        }
        DataType type = input.field(input.indexOf(column.name())).type();
        if (type.equals(column.type())) {
            return type.toString();
        }
        return type + (UnionAll.holds(column, type) ? " (widened)" : " (does not fit)");
    }
}
