package io.millrace.core.configure;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.setting.BoundSettings;
import java.util.Objects;

/** A step with an instance of its plugin and its settings record. It can run only if it has no errors. */
public record ConfiguredStep(
        Step step,
        StepPath path,
        PluginType type,
        Plugin<Record> plugin,
        BoundSettings settings,
        SettingProblems problems) {
    /** Returns the plugin's few words about the settings, or else its name. A value that only a run will settle is not shown as if it were real. */
    public String summary() {
        for (var expression : step.expressions().entrySet()) {
            if (!problems.hasErrors() && !problems.isKnown(expression.getKey())) {
                return "fx " + expression.getValue().strip().replaceAll("\\s+", " ");
            }
        }
        try {
            String summary = problems.hasErrors()
                    ? ""
                    : type.call(() -> Objects.requireNonNullElse(plugin.summary(settings.value()), ""));
            return summary.isBlank() ? type.name() : summary;
        } catch (MillraceException e) {
            problems.warning("", e.getMessage());
            return type.name();
        }
    }
}
