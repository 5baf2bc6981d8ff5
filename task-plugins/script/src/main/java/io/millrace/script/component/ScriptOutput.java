package io.millrace.script.component;

import io.millrace.api.setting.Setting;

/** An output of a script. */
public record ScriptOutput(
        @Setting(label = "Name", required = true) String name,
        @Setting(label = "Mode") Mode mode) {
    /** Where an output's rows come from. */
    public enum Mode {
        /** They are input rows, with columns added. */
        SYNCHRONOUS,
        /** The script adds them. */
        ASYNCHRONOUS
    }
}
