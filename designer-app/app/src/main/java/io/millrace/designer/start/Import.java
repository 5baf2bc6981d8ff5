package io.millrace.designer.start;

import io.millrace.api.flow.Output;
import io.millrace.core.json.Json;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.workspace.Relocation;
import io.millrace.designer.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The package that the guide has made.
 *
 * @param folder to which its paths are relative
 */
public record Import(Step root, Path folder) {
    static Import of(DataFile file, Step source, Target target, PackageDefinition known, Path folder) {
        Optional<Step> connection = target.connectionFor(known, folder);
        Step destination = target.destination(connection.map(Step::name).orElse(target.connection()), folder)
                .plusLink(new DataPath(source.name(), Output.MAIN));
        Step flow = Step.of(file.flowName(), Step.DATA_FLOW_TYPE)
                .plusChild(target.kind() == Target.Kind.SQLITE ? withShortDecimals(source) : source)
                .plusChild(destination);
        return new Import(
                PackageDefinition.empty(("Import " + file.stem()).strip())
                        .root()
                        .withMembers(
                                StepPath.Kind.CONNECTION, connection.stream().toList())
                        .plusChild(flow),
                folder);
    }

    /**
     * SQLite keeps a decimal of more than 15 digits as text, by which it then sorts and compares. A source proposes 18 where
     * it has seen no need for more, so those get 15, and a value that is too long after all is a bad row.
     */
    private static Step withShortDecimals(Step source) {
        if (!(source.settings().get("columns") instanceof Json.Array columns)) {
            return source;
        }
        List<Json> shortened = columns.items().stream()
                .map(item -> item instanceof Json.Members column && column.get("type") instanceof Json.Text type
                        ? column.with(
                                "type",
                                new Json.Text(type.value().replaceFirst("^decimal\\(18,(?=[0-6]\\))", "decimal(15,")))
                        : item)
                .toList();
        return source.withSettings(source.settings().with("columns", new Json.Array(shortened)));
    }

    /** Makes this the content of an empty package, in one edit, and returns its data flow. */
    public StepPath fill(Workspace empty) {
        Step moved = new Relocation(empty.catalog(), folder, empty.configurer().folder()).apply(root);
        empty.editStep(StepPath.PACKAGE, old -> moved);
        return StepPath.of(root.children().get(0).name());
    }
}
