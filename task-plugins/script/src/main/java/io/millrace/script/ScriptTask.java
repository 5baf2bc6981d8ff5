package io.millrace.script;

import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.setting.Code;
import io.millrace.api.setting.Setting;
import io.millrace.api.setting.VariableName;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import io.millrace.script.compile.CompiledScript;
import io.millrace.script.compile.ScriptCompiler;
import io.millrace.toolkit.effect.SideEffectTracker;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Script Task, which compiles the user's Java {@link Script} and runs it. */
@TaskInfo(
        id = "script",
        name = "Script Task",
        description = "Runs Java code that can use variables, connections and events.",
        keywords = {"java", "code", "custom"},
        icon = "script.svg")
public final class ScriptTask implements Task<ScriptTask.Settings> {
    static final String TEMPLATE = """
            import io.millrace.script.Script;

            public class Main extends Script {
                @Override
                public void run() throws Exception {
                    // List a variable on the Variables tab, then read or set it:
                    //     set("User::Count", getInt("User::Count") + 1);
                    // To fail the task, throw an exception or call error("why").
                    information("Hello from the script");
                }
            }""";

    /** The code, and the variables that it may use. */
    public record Settings(
            @Setting(
                    label = "Script",
                    description =
                            "A Java class Main that extends Script. It can use the project's lib and scripts folders.",
                    language = "java",
                    defaultValue = TEMPLATE)
            Code script,

            @Setting(
                    label = ListedVariables.READ_ONLY,
                    description = "The variables and parameters that the script may read.")
            List<VariableName> readOnlyVariables,

            @Setting(
                    label = ListedVariables.READ_WRITE,
                    description = "The variables that it may also set. They are locked while it runs.",
                    writes = true)
            List<VariableName> readWriteVariables) {}

    private @Nullable Location location;

    @Override
    public void initialize(Location location) {
        this.location = location;
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        compile(settings).reportErrors("script", problems);
        VariableUsageCheck.report(
                settings.script(), settings.readOnlyVariables(), settings.readWriteVariables(), problems);
    }

    @Override
    public String summary(Settings settings) {
        List<VariableName> written = settings.readWriteVariables();
        return switch (written.size()) {
            case 0 -> Wording.count(settings.script().text().lines().count(), "line") + " of Java";
            case 1 -> "Sets " + written.get(0).name();
            default -> "Sets " + Wording.count(written.size(), "variable");
        };
    }

    @Override
    public void execute(Settings settings, TaskContext context) throws Exception {
        CompiledScript<Script> compiled = compile(settings);
        CompiledScript<Script> script =
                context.debugger(settings.script()).map(compiled::debuggedBy).orElse(compiled);
        ListedVariables variables = ListedVariables.forTask(
                context.variables(), settings.readOnlyVariables(), settings.readWriteVariables());
        // The whole task already counts as a side effect, so nothing needs recording before each one.
        SideEffectTracker effects = new SideEffectTracker(action -> {});
        ScriptContext execution = new ScriptContext(
                context.events(), context.connections()::open, context.cancellation(), location(), variables, effects);
        UntrackedEffects.assume(settings.script(), effects);
        try {
            if (script.call(context.cancellation(), main -> execution.callAsCurrent(() -> run(main)))
                    == ScriptResult.FAILURE) {
                throw new MillraceException("The script set its result to FAILURE.");
            }
        } catch (MillraceException e) {
            throw effects.explain(e);
        }
        if (effects.first().isPresent()) {
            // Record the work as committed, because errors that the script has fired may still fail the task.
            context.commit("the script did its work", () -> true);
        }
    }

    private static ScriptResult run(Class<? extends Script> main) throws Exception {
        Script script = main.getConstructor().newInstance();
        script.run();
        return script.scriptResult();
    }

    private CompiledScript<Script> compile(Settings settings) {
        return ScriptCompiler.compile(location().codeFolder(), settings.script().text(), Script.class);
    }

    private Location location() {
        return Objects.requireNonNull(location, "initialize comes first");
    }
}
