package io.millrace.core.store;

import io.millrace.api.flow.Output;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonWriter;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Parameter;
import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.util.ArrayList;
import java.util.List;

/** Turns the model into its one canonical text. */
public final class PackageWriter {
    private final JsonBuilder layout = new JsonBuilder();

    private PackageWriter() {}

    public static String write(PackageDefinition definition) {
        return JsonWriter.canonical(new PackageWriter().toJson(definition));
    }

    private Json toJson(PackageDefinition definition) {
        JsonBuilder parameters = new JsonBuilder();
        definition.parameters().forEach(parameter -> parameters.put(parameter.name(), parameter(parameter)));
        JsonBuilder file = new JsonBuilder()
                .putUnlessEmpty("$schema", definition.jsonSchema())
                .put("format", Json.Numeric.of(PackageReader.FORMAT))
                .putText("name", definition.name())
                .putUnlessEmpty("description", definition.root().description())
                .putUnlessEmpty("parameters", parameters.build());
        return withBody(file, definition.root(), StepPath.PACKAGE)
                .putUnlessEmpty("layout", layout.build())
                .build();
    }

    private static Json parameter(Parameter parameter) {
        return new JsonBuilder()
                .putText("type", parameter.type().toString())
                .put("default", parameter.defaultValue())
                .putUnlessEmpty("description", parameter.description())
                .build();
    }

    private Json step(Step step, StepPath path) {
        Position position = step.position();
        if (position != null) {
            layout.put(
                    path.toString(),
                    new Json.Array(List.of(Json.Numeric.of(position.x()), Json.Numeric.of(position.y()))));
        }
        JsonBuilder json =
                new JsonBuilder().putText("type", step.type()).putUnlessEmpty("description", step.description());
        List<Json> after = new ArrayList<>();
        for (Link link : step.links()) {
            if (link instanceof Constraint constraint) {
                after.add(constraint(constraint));
            } else {
                json.put("from", dataPath((DataPath) link));
            }
        }
        return withBody(json.putUnlessEmpty("after", new Json.Array(after)), step, path)
                .build();
    }

    private JsonBuilder withBody(JsonBuilder json, Step step, StepPath path) {
        JsonBuilder expressions = new JsonBuilder();
        step.expressions().forEach(expressions::putText);
        JsonBuilder children = new JsonBuilder();
        step.children().forEach(child -> children.put(child.name(), step(child, path.child(child.name()))));
        return json.putUnlessEmpty("settings", step.settings())
                .putUnlessEmpty("expressions", expressions.build())
                .putUnlessEmpty(step.isDataFlow() ? "components" : "tasks", children.build());
    }

    private static Json constraint(Constraint constraint) {
        return new JsonBuilder()
                .putText("task", constraint.from())
                .putText("on", constraint.on().key())
                .build();
    }

    private static Json dataPath(DataPath path) {
        return path.output().equals(Output.MAIN)
                ? new Json.Text(path.from())
                : new JsonBuilder()
                        .putText("component", path.from())
                        .putText("output", path.output())
                        .build();
    }
}
