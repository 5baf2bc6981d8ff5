package io.millrace.core.configure;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Variables;
import io.millrace.core.expression.Expressions;
import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import io.millrace.core.secret.Secrets;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.setting.SettingValues;
import io.millrace.core.setting.SettingsSpec;
import io.millrace.core.variable.VariableScope;
import java.util.Optional;

/**
 * Evaluates a step's property expressions, and replaces the stored settings with the results.
 *
 * <p>Before a run, an expression that reads a variable is only type-checked. Editors still get its current value, but
 * no problem is reported about that value, since an earlier task may change it.
 */
final class PropertyExpressionEvaluator {
    private PropertyExpressionEvaluator() {}

    static Json.Members apply(Step step, SettingsSpec spec, VariableScope scope, SettingProblems problems) {
        Json.Members json = step.settings();
        if (step.expressions().isEmpty()) {
            return json;
        }
        for (String key : step.expressions().keySet()) {
            if (!key.startsWith(Step.OPTION_PREFIX) && spec.find(key).isEmpty()) {
                problems.error(key, "Unknown setting " + Wording.quote(key) + "." + Wording.suggest(key, spec.keys()));
                // A setting that now seems to be missing is most likely the one that the misspelt key meant.
                spec.keys().forEach(problems::markUnknown);
            }
        }
        for (SettingSpec setting : spec.all()) {
            String expression = step.expressions().get(setting.key());
            if (expression != null && setting.appliesTo(json)) {
                Optional<Json> value = evaluate(setting, expression, scope, problems);
                json = json.with(setting.key(), value.orElse(null));
            }
        }
        return json;
    }

    private static Optional<Json> evaluate(
            SettingSpec setting, String expression, VariableScope scope, SettingProblems problems) {
        try {
            DataType wanted = setting.expressionType()
                    .orElseThrow(() -> new MillraceException("It cannot be set by an expression."));
            if (scope.dependsOnRuntimeValue(expression)) {
                scope.check(expression, wanted);
                problems.markUnknown(setting.key());
            }
            Object value = scope.evaluate(expression, wanted).object();
            if (value == null) {
                throw new MillraceException("The expression gives NULL. Use REPLACENULL to give it a value.");
            }
            if (value instanceof String text
                    && text.isBlank()
                    && setting.type().isReference()
                    && !setting.declared().optional()) {
                throw new MillraceException(
                        "The expression " + expression.strip() + " gives empty text. Check the values that it reads.");
            }
            if (setting.type().isPath() && value instanceof String path) {
                rejectAccidentalRoot(expression, path, scope);
            }
            return Optional.of(toJson(
                    setting.type(), TextFormatter.format(value), scope.context().secrets()));
        } catch (MillraceException e) {
            problems.error(setting.key(), e.getMessage());
            problems.markUnknown(setting.key());
            return Optional.empty();
        }
    }

    /** With its variable empty, {@code @Folder + "/logs"} would name a folder at the root of the disk. */
    private static void rejectAccidentalRoot(String expression, String path, VariableScope scope) {
        if ((path.startsWith("/") || path.startsWith("\\"))
                && expression.matches("(?s)[\\s(]*@(\\[[^]]*]|\\w+)\\s*\\+.*")) {
            String first = Expressions.variablesIn(expression).get(0);
            if (scope.find(first).filter(value -> "".equals(value.object())).isPresent()) {
                throw new MillraceException(Variables.fullName(first) + " is empty, so the path would be "
                        + Wording.quote(path) + ". Give it a value.");
            }
        }
    }

    private static Json toJson(SettingType type, String text, Secrets secrets) {
        if (type instanceof SettingType.ListOf list) {
            return new Json.Array(text.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> toJson(list.item(), line, secrets))
                    .toList());
        }
        if (type == SettingType.Scalar.SECRET && secrets.isIn(text)) {
            return new Json.Text(secrets.hold(text));
        }
        return type.hasLines()
                ? new Json.Text(text)
                : SettingValues.fromText(type, text).orElseGet(() -> new Json.Text(text));
    }
}
