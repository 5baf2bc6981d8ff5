package io.millrace.core.configure;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.TextFormatter;
import io.millrace.core.expression.Expressions;
import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingsBinder;
import io.millrace.core.variable.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a step's plugin, evaluates its property expressions, binds its settings and lets the plugin validate them.
 *
 * @param folder the package's, to which its paths are relative
 */
public record StepConfigurer(PluginCatalog catalog, Path folder) {
    /** Configures the package or a task; empty, with the reason reported, if there is no usable plugin. */
    public Optional<ConfiguredStep> configureTask(Step step, StepPath path, Scope scope, ProblemList problems) {
        return typeOf(step, path, false, problems).flatMap(type -> configure(step, path, type, scope, problems));
    }

    /** As {@link #configureTask}, for a step in a data flow. */
    public Optional<ConfiguredStep> configureComponent(Step step, StepPath path, Scope scope, ProblemList problems) {
        return typeOf(step, path, true, problems).flatMap(type -> configure(step, path, type, scope, problems));
    }

    private Optional<PluginType> typeOf(Step step, StepPath path, boolean component, ProblemList problems) {
        Optional<PluginType> type =
                catalog.find(step.type()).filter(found -> found.role() != Role.PACKAGE || path.isPackage());
        if (type.isEmpty()) {
            problems.error(path, List.of("type"), catalog.explainMissing(step.type(), component));
        } else if (type.get().role().isComponent() != component) {
            problems.error(
                    path,
                    List.of("type"),
                    type.get().name()
                            + (component
                                    ? " is a task. Move it out of the data flow."
                                    : " is a component. Move it into a data flow."));
            return Optional.empty();
        }
        return type;
    }

    private Optional<ConfiguredStep> configure(
            Step step, StepPath path, PluginType type, Scope scope, ProblemList all) {
        SettingProblems problems = new SettingProblems(step, path, type.settings(), all);
        try {
            BoundSettings settings = bind(step, type, scope, problems);
            Plugin<Record> plugin = type.newInstance();
            if (!problems.hasErrors()) {
                type.run(() -> plugin.validate(settings.value(), problems));
            }
            return Optional.of(new ConfiguredStep(step, path, type, plugin, settings, problems));
        } catch (MillraceException e) {
            problems.error("", e.getMessage());
            return Optional.empty();
        }
    }

    /** Returns a step's settings record whatever is wrong with it, for an editor. */
    public Record settingsOf(Step step, PluginType type, Scope scope) {
        return bind(step, type, scope, new SettingProblems(step, StepPath.PACKAGE, type.settings(), new ProblemList()))
                .value();
    }

    private BoundSettings bind(Step step, PluginType type, Scope scope, SettingProblems problems) {
        Json.Members json = step.settings();
        for (Map.Entry<String, String> expression : step.expressions().entrySet()) {
            Json value = evaluate(type, expression.getKey(), expression.getValue(), scope, problems);
            if (value == null) {
                problems.close(expression.getKey());
            } else {
                json = json.with(expression.getKey(), value);
            }
        }
        Json.Members effective = json;
        return type.call(() -> SettingsBinder.bind(type.settings(), effective, folder, problems));
    }

    /** Returns null if the expression is wrong, or reads a value that only a run will have. */
    private static @Nullable Json evaluate(
            PluginType type, String key, String expression, Scope scope, SettingProblems problems) {
        Optional<SettingSpec> setting = type.settings().find(key);
        Optional<DataType> wanted = setting.flatMap(SettingSpec::expressionType);
        if (wanted.isEmpty()) {
            problems.error(
                    key,
                    setting.isPresent()
                            ? "A list cannot be set by an expression."
                            : "Unknown setting " + Wording.quote(key) + "."
                                    + Wording.suggest(key, type.settings().keys()));
            return null;
        }
        try {
            if (Expressions.variablesIn(expression).stream().anyMatch(scope::isUnsettled)) {
                Expressions.compile(expression, Schema.EMPTY, scope, wanted.get());
                return null;
            }
            Object value = Expressions.evaluate(expression, scope, wanted.get()).object();
            if (value == null) {
                problems.error(key, "The expression gives NULL. Use REPLACENULL to give it a value.");
                return null;
            }
            if (value instanceof Boolean truth) {
                return new Json.Bool(truth);
            }
            return value instanceof Number number
                    ? Json.Numeric.of(number.longValue())
                    : new Json.Text(TextFormatter.format(value));
        } catch (MillraceException e) {
            problems.error(key, e.getMessage());
            return null;
        }
    }
}
