package io.millrace.transforms.projection;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Selects and renames columns of a batch without copying any value. */
public record Projection(Schema schema, List<Integer> positions) {
    /** Returns the listed columns, or all if none is listed. A name that is given twice is reported at the setting. */
    public static Projection of(Schema input, List<PassedColumn> columns, String setting, Problems problems) {
        if (columns.isEmpty()) {
            return new Projection(
                    input, IntStream.range(0, input.size()).boxed().toList());
        }
        Builder projection = new Builder(input, problems);
        for (int i = 0; i < columns.size(); i++) {
            PassedColumn column = columns.get(i);
            projection.add(input.indexOf(column.column().name()), column.name(), setting + "/" + i + "/as");
        }
        return projection.build();
    }

    /** Collects the columns of a projection. */
    public static final class Builder {
        private final Schema input;
        private final Problems problems;
        private final Map<String, Field> fields = new LinkedHashMap<>();
        private final List<Integer> positions = new ArrayList<>();

        public Builder(Schema input, Problems problems) {
            this.input = input;
            this.problems = problems;
        }

        /** Adds a column of the input, or reports at a setting that its name is taken. */
        public void add(int position, String name, String setting) {
            if (fields.putIfAbsent(name, new Field(name, input.field(position).type())) == null) {
                positions.add(position);
            } else {
                problems.error(setting, "Two columns would be named " + Wording.quote(name) + ". Rename one of them.");
            }
        }

        public boolean contains(String name) {
            return fields.containsKey(name);
        }

        public int size() {
            return positions.size();
        }

        public Projection build() {
            return new Projection(new Schema(List.copyOf(fields.values())), List.copyOf(positions));
        }
    }

    /** Returns the rows with these columns. */
    public Batch apply(Batch batch) {
        return batch.withColumns(schema, positions.stream().map(batch::column).toList());
    }

    /** Returns a schema with one more column, and reports at a setting if the schema has that name already. */
    public static Schema appendColumn(Schema schema, Field column, String setting, Problems problems) {
        if (schema.contains(column.name())) {
            problems.error(
                    setting, "There is already a column " + Wording.quote(column.name()) + ". Choose another name.");
        }
        return schema.with(column);
    }
}
