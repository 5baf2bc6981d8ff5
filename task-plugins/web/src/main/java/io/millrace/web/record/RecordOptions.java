package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the user has said about a source's records.
 *
 * @param recordPath "" to have it found
 * @param expand a list within a record that gives a row for each item, or ""
 * @param columns none to have them found
 * @param reportOtherFields whether a field that no column reads gets a warning
 * @param fileNameColumn "" for none
 */
public record RecordOptions(
        RecordFormat format,
        String recordPath,
        String expand,
        List<RecordColumn> columns,
        boolean reportOtherFields,
        String fileNameColumn) {
    public static final String RECORD_PATH_HELP = "Where the records are, as in data.orders. If empty, it is found.";
    public static final String EXPAND_HELP = "A list in each record, such as lines. Each of its items makes a row.";
    public static final String COLUMNS_HELP = "With none, every field of every record is a column.";
    public static final String REPORT_HELP = "Warns of fields that no column reads.";

    public RecordOptions with(String otherPath, List<RecordColumn> otherColumns) {
        return new RecordOptions(format, otherPath, expand, otherColumns, reportOtherFields, fileNameColumn);
    }

    public void validate(Problems problems) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            RecordColumn column = columns.get(i);
            if (!names.add(column.name())) {
                problems.error("columns/" + i + "/name", "Two columns are named " + Wording.quote(column.name()) + ".");
            }
            try {
                ValueReader.patternOf(column);
            } catch (MillraceException wrong) {
                problems.error("columns/" + i + "/format", wrong.getMessage());
            }
        }
    }

    Schema schema() {
        Schema schema = new Schema(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        if (fileNameColumn.isEmpty() || columns.isEmpty()) {
            return schema;
        }
        if (schema.contains(fileNameColumn)) {
            throw new MillraceException("The records have a column " + Wording.quote(fileNameColumn)
                    + " of their own. Give \"fileNameColumn\" another name.");
        }
        return schema.with(new Field(fileNameColumn, DataType.TEXT));
    }
}
