package io.millrace.core.plugin;

import io.millrace.api.Plugin;
import io.millrace.api.Problems;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.TaskInfo;
import io.millrace.core.model.Step;
import java.util.List;

/** The steps that hold other steps. The engine runs them itself, but they declare their settings as plugins do. */
public final class CoreTypes {
    static final List<PluginType> ALL = List.of(
            PluginType.ofCore(PackageType.class, Role.PACKAGE), PluginType.ofCore(DataFlowType.class, Role.DATA_FLOW));

    private CoreTypes() {}

    public record PackageSettings(
            @Setting(
                    label = "Tasks at once",
                    description = "How many tasks may run at the same time. 0 means the number of cores plus two.")
            int maxConcurrentTasks) {}

    @TaskInfo(id = Step.PACKAGE_TYPE, name = "Package", description = "Holds a control flow.", icon = "package")
    public static final class PackageType implements Plugin<PackageSettings> {
        @Override
        public void validate(PackageSettings settings, Problems problems) {
            if (settings.maxConcurrentTasks() < 0) {
                problems.error("maxConcurrentTasks", "Enter 0 or more.");
            }
        }
    }

    public record NoSettings() {}

    @TaskInfo(
            id = Step.DATA_FLOW_TYPE,
            name = "Data Flow",
            description = "Moves rows from sources through transformations to destinations.",
            icon = "data-flow")
    public static final class DataFlowType implements Plugin<NoSettings> {}
}
