package io.millrace.script.component;

import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;

/** An input column that a script can use. */
public record InputColumn(
        @Setting(label = "Column") ColumnName column,
        @Setting(label = "Usage") Usage usage) {
    /** Whether the script may change the column. */
    public enum Usage {
        READ_ONLY,
        READ_WRITE
    }
}
