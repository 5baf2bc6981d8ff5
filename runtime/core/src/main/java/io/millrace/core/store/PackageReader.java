package io.millrace.core.store;

import io.millrace.api.Wording;
import io.millrace.api.data.ValueException;
import io.millrace.api.flow.Output;
import io.millrace.core.json.Json;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Parameter;
import io.millrace.core.model.ParameterType;
import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a package's JSON into the model. It checks the file's own keys; settings are checked against their plugin later. */
final class PackageReader {
    static final int FORMAT = 1;

    private static final int FARTHEST = 1_000_000;
    private static final List<String> PACKAGE_KEYS = List.of(
            "$schema", "format", "name", "description", "parameters", "settings", "expressions", "tasks", "layout");
    private static final List<String> TASK_KEYS = List.of("type", "description", "after", "settings", "expressions");
    private static final List<String> DATA_FLOW_KEYS =
            List.of("type", "description", "after", "settings", "expressions", "components");
    private static final List<String> COMPONENT_KEYS =
            List.of("type", "description", "from", "settings", "expressions");

    private final Map<String, Position> layout = new HashMap<>();
    private final Map<StepPath, List<String>> stepPointers = new HashMap<>(Map.of(StepPath.PACKAGE, List.of()));

    PackageDefinition read(Json json, String defaultName, ProblemList problems) {
        JsonCursor file = new JsonCursor(json, StepPath.PACKAGE, List.of(), problems);
        int format = file.get("format").integer(FORMAT, 1, Integer.MAX_VALUE);
        if (format > FORMAT) {
            file.get("format")
                    .error("This package has format " + format + ", and this Millrace reads format " + FORMAT
                            + ". Upgrade Millrace.");
            return PackageDefinition.empty(defaultName);
        }
        if (!(json instanceof Json.Members)) {
            file.error("This is not a Millrace package, which is an object such as { \"format\": 1, \"tasks\": {} }.");
            return PackageDefinition.empty(defaultName);
        }
        if (file.allowOnly(PACKAGE_KEYS)) {
            file.require("format", Integer.toString(FORMAT));
        }
        file.get("layout").members().forEach(this::readPosition);
        Step root = step(file, file.get("name").text(defaultName), Step.PACKAGE_TYPE, List.of(), tasks(file));
        List<Parameter> parameters = new ArrayList<>();
        file.get("parameters").members().forEach((name, parameter) -> parameters.add(parameter(name, parameter)));
        return new PackageDefinition(root, parameters, file.get("$schema").text(""));
    }

    /** Returns the keys that lead from the top of the file to a step that has been read. */
    List<String> pointerTo(StepPath step) {
        return stepPointers.getOrDefault(step, List.of());
    }

    private void readPosition(String path, JsonCursor position) {
        List<JsonCursor> pair = position.items();
        if (pair.size() == 2) {
            layout.put(path, new Position(coordinate(pair.get(0)), coordinate(pair.get(1))));
        } else if (position.value() instanceof Json.Array) {
            position.error("A position is two numbers, as in [40, 160].");
        }
    }

    private static int coordinate(JsonCursor number) {
        return number.integer(0, 0, FARTHEST);
    }

    private static Parameter parameter(String name, JsonCursor json) {
        json.allowOnly(List.of("type", "default", "description"));
        ParameterType type = ParameterType.TEXT;
        try {
            type = ParameterType.parse(json.get("type").text("text"));
        } catch (ValueException e) {
            json.get("type").error(e.getMessage());
        }
        return new Parameter(
                name,
                type,
                json.get("default").scalar(),
                json.get("description").text(""));
    }

    private List<Step> tasks(JsonCursor owner) {
        List<Step> tasks = new ArrayList<>();
        for (JsonCursor task : children(owner.get("tasks"))) {
            boolean isFlow =
                    new Json.Text(Step.DATA_FLOW_TYPE).equals(task.get("type").value());
            String type = type(task, isFlow ? DATA_FLOW_KEYS : TASK_KEYS, "\"data-flow\"");
            List<Link> after = task.get("after").items().stream()
                    .map(PackageReader::constraint)
                    .toList();
            tasks.add(step(task, task.step().name(), type, after, isFlow ? components(task) : List.of()));
        }
        return tasks;
    }

    private List<Step> components(JsonCursor flow) {
        List<Step> components = new ArrayList<>();
        for (JsonCursor component : children(flow.get("components"))) {
            String type = type(component, COMPONENT_KEYS, "\"flat-file-source\"");
            JsonCursor from = component.get("from");
            List<Link> links = from.isPresent() ? List.of(dataPath(from)) : List.of();
            components.add(step(component, component.step().name(), type, links, List.of()));
        }
        return components;
    }

    private List<JsonCursor> children(JsonCursor holder) {
        List<JsonCursor> children = new ArrayList<>();
        holder.members().forEach((name, child) -> {
            if (name.isBlank()) {
                child.error("A name cannot be " + Wording.quote(name) + ".");
            }
            StepPath path = holder.step().child(name);
            List<String> pointer = new ArrayList<>(pointerTo(holder.step()));
            pointer.addAll(child.pointer());
            stepPointers.put(path, pointer);
            children.add(child.asStep(path));
        });
        return children;
    }

    /** A misspelt key is reported once, and not again as the key that it was meant to be. */
    private static String type(JsonCursor step, List<String> keys, String example) {
        return (step.allowOnly(keys) ? step.require("type", example) : step.get("type")).text("");
    }

    private static Link constraint(JsonCursor json) {
        if (json.value() instanceof Json.Text task) {
            return new Constraint(task.value(), Constraint.On.SUCCESS);
        }
        JsonCursor task = json.allowOnly(List.of("task", "on")) ? json.require("task", "\"Load\"") : json.get("task");
        return new Constraint(
                task.text(""),
                json.get("on").choice(Constraint.On.SUCCESS, List.of(Constraint.On.values()), Constraint.On::key));
    }

    private static Link dataPath(JsonCursor json) {
        if (json.value() instanceof Json.Text component) {
            return new DataPath(component.value(), Output.MAIN);
        }
        JsonCursor component = json.allowOnly(List.of("component", "output"))
                ? json.require("component", "\"Read\"")
                : json.get("component");
        return new DataPath(component.text(""), json.get("output").text(Output.MAIN));
    }

    private Step step(JsonCursor json, String name, String type, List<Link> links, List<Step> children) {
        Map<String, String> expressions = new LinkedHashMap<>();
        json.get("expressions")
                .members()
                .forEach((setting, expression) -> expressions.put(setting, expression.text("")));
        return new Step(
                name,
                type,
                json.get("description").text(""),
                json.get("settings").object(),
                expressions,
                links,
                children,
                layout.get(json.step().toString()));
    }
}
