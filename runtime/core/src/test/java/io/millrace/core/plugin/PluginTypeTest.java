package io.millrace.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.setting.Setting;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import io.millrace.core.store.PackageSchema;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PluginTypeTest {
    private static final AtomicBoolean INITIALIZED = new AtomicBoolean();

    public enum Mode {
        FIRST,
        SECOND;

        static {
            INITIALIZED.set(true);
        }
    }

    public record Settings(
            @Setting(label = "Mode", defaultValue = "second")
            Mode mode,

            @Setting(label = "More", onlyIf = "mode=first") List<Mode> more) {}

    @TaskInfo(id = "moody", name = "Moody", description = "")
    public static final class Moody implements Task<Settings> {
        @Override
        public void execute(Settings settings, TaskContext context) {}
    }

    @Test
    void readingADeclarationInitializesNoEnum() {
        assertThat(PackageSchema.of(PluginCatalog.ofClasses(List.of(Moody.class)))
                        .toString())
                .contains("second");
        assertThat(INITIALIZED).isFalse();
    }
}
