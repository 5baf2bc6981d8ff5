package io.millrace.script.component;

import io.millrace.api.data.DataType;
import io.millrace.api.setting.Setting;

/** A column that a script makes. */
public record OutputColumn(
        @Setting(label = "Name", required = true) String name,
        @Setting(label = "Type") DataType type,

        @Setting(label = "Output", description = "The first one if this is left empty.")
        String output) {}
