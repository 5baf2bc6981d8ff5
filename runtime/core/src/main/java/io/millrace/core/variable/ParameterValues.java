package io.millrace.core.variable;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Parameter;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Settles the values of a package's parameters. */
public final class ParameterValues {
    private ParameterValues() {}

    /** Reads values as a user typed them, with paths relative to a folder, or throws {@link MillraceException}. */
    public static Map<String, Value> parse(PackageDefinition definition, Map<String, String> typed, Path folder) {
        List<String> names =
                definition.parameters().stream().map(Parameter::name).toList();
        Map<String, Value> values = new HashMap<>();
        typed.forEach((name, text) -> {
            if (!names.contains(name)) {
                throw new MillraceException(
                        "The package has no parameter " + Wording.quote(name) + "." + Wording.suggest(name, names));
            }
            try {
                values.put(
                        name,
                        definition.parameters().get(names.indexOf(name)).type().read(text, folder));
            } catch (ValueException e) {
                throw new MillraceException("Parameter " + Wording.quote(name) + ": " + e.getMessage(), e);
            }
        });
        return values;
    }

    /** Returns each parameter's given value, else its default, else a null, by its full name. */
    public static Map<String, Value> settle(
            PackageDefinition definition, Map<String, Value> given, Path folder, ProblemList problems) {
        Map<String, Value> values = new HashMap<>();
        for (Parameter parameter : definition.parameters()) {
            List<String> pointer = List.of("parameters", parameter.name());
            if (parameter.name().isBlank() || parameter.name().matches("(?s).*[\\[\\]=].*")) {
                problems.error(StepPath.PACKAGE, pointer, "A parameter's name cannot be empty or hold [, ] or =.");
            }
            Value value = new Value(parameter.type().dataType(), null);
            Json defaultValue = parameter.defaultValue();
            try {
                value = defaultValue == null ? value : parameter.type().read(defaultValue.asText(), folder);
            } catch (ValueException e) {
                problems.error(
                        StepPath.PACKAGE,
                        List.of("parameters", parameter.name(), "default"),
                        "The default of parameter " + Wording.quote(parameter.name()) + ": " + e.getMessage());
            }
            values.put(parameter.fullName(), given.getOrDefault(parameter.name(), value));
        }
        return values;
    }

    /** Reports each parameter that a run needs and has not been given. */
    public static void requireAll(PackageDefinition definition, Map<String, Value> given, ProblemList problems) {
        for (Parameter parameter : definition.parameters()) {
            if (parameter.defaultValue() == null && !given.containsKey(parameter.name())) {
                problems.error(
                        StepPath.PACKAGE,
                        List.of("parameters", parameter.name()),
                        "Parameter " + Wording.quote(parameter.name())
                                + " has no value. Give it a default, or run with --param " + parameter.name()
                                + "=VALUE.");
            }
        }
    }
}
