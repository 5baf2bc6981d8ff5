package io.millrace.web.record;

import io.millrace.api.data.DataType;
import io.millrace.api.setting.Setting;

/** One column, and the field of a record that fills it. */
public record RecordColumn(
        @Setting(label = "Name", required = true) String name,
        @Setting(label = "Type") DataType type,

        @Setting(label = "Field", description = "Its path in a record, as in customer.city. If empty, the name.")
        String field,

        @Setting(label = "Format", description = "For dates and times that are not ISO, a pattern such as dd/MM/yyyy.")
        String format) {

    FieldPath path() {
        return FieldPath.parse(field.isEmpty() ? name : field);
    }

    boolean alwaysList() {
        return field.endsWith(FieldPath.LIST_MARK) && !field.endsWith("\\" + FieldPath.LIST_MARK);
    }
}
