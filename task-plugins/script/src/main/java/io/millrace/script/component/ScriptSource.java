package io.millrace.script.component;

import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.setting.Code;
import io.millrace.api.setting.ConnectionName;
import io.millrace.api.setting.Setting;
import io.millrace.api.setting.VariableName;
import io.millrace.script.ListedVariables;
import io.millrace.script.rows.SourceReader;
import io.millrace.script.rows.SourceRun;
import java.util.List;

/** Script Component as a source. */
@ComponentInfo(
        id = "script-source",
        name = "Script Source",
        description = "Makes rows with Java code.",
        icon = "script-component.svg",
        family = Declaration.FAMILY)
public final class ScriptSource extends ScriptPlugin<ScriptSource.Settings> implements Source<ScriptSource.Settings> {
    /** An output, to which the script adds rows. */
    public record NamedOutput(
            @Setting(label = "Name", required = true) String name) {}

    /** The code, and all that it may use. */
    public record Settings(
            @Setting(
                    label = "Script",
                    description = Declaration.SCRIPT_HELP,
                    language = "java",
                    defaultValue = Templates.SOURCE)
            Code script,

            @Setting(label = ListedVariables.READ_ONLY, description = Declaration.READ_ONLY_HELP)
            List<VariableName> readOnlyVariables,

            @Setting(label = ListedVariables.READ_WRITE, description = Declaration.READ_WRITE_HELP, writes = true)
            List<VariableName> readWriteVariables,

            @Setting(label = "Outputs", description = "With none listed, there is one named Output.")
            List<NamedOutput> outputs,

            @Setting(label = "Output columns", description = "A column with no output named belongs to the first.")
            List<OutputColumn> outputColumns,

            @Setting(label = Declaration.CONNECTIONS, description = Declaration.CONNECTIONS_HELP)
            List<ConnectionName> connections) {
        Declaration declaration() {
            List<ScriptOutput> asynchronous = outputs.stream()
                    .map(output -> new ScriptOutput(output.name(), ScriptOutput.Mode.ASYNCHRONOUS))
                    .toList();
            return new Declaration(
                    Kind.SOURCE,
                    script,
                    readOnlyVariables,
                    readWriteVariables,
                    List.of(),
                    asynchronous,
                    outputColumns,
                    connections);
        }
    }

    public ScriptSource() {
        super(Settings::declaration);
    }

    @Override
    public SourcePlan plan(Settings settings, PlanContext context) {
        PlannedScript script = compile(settings, context);
        return new SourcePlan() {
            @Override
            public Schema schema() {
                return outputs().get(0).schema();
            }

            @Override
            public List<Output> outputs() {
                return script.layout().planned();
            }

            @Override
            public List<Split> splits(FlowContext flow) {
                return List.of(reading -> SourceReader.start(
                        reading.cancellation(),
                        cancellation -> new SourceRun(
                                script.code(), script.layout(), script.executionIn(reading, cancellation))));
            }
        };
    }
}
