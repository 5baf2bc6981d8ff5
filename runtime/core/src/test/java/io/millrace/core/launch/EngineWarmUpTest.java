package io.millrace.core.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.event.Outcome;
import io.millrace.core.plugin.PluginCatalog;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The warm-up reports to nobody, so only a test can notice that it has stopped reaching the end of its run. */
class EngineWarmUpTest {
    @Test
    void succeedsWithoutPlugins() {
        assertThat(EngineWarmUp.run(PluginCatalog.ofClasses(List.of()))).isEqualTo(Outcome.SUCCESS);
    }
}
