package io.millrace.cli;

import io.millrace.api.Wording;
import io.millrace.core.launch.EngineWarmUp;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginType;
import java.time.ZoneId;
import java.util.List;

/**
 * Uses a second core, while a run reads its package, to load what every run needs soon after: the engine's own step
 * types, the time zones, the formats of numbers and the code that runs a package. All of it would otherwise load on
 * first use.
 */
final class Preloader implements Runnable {
    private Preloader() {}

    static void start() {
        Thread thread = new Thread(new Preloader(), "millrace-preload");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // The calls are made for what they load.
    public void run() {
        PluginCatalog core = PluginCatalog.ofClasses(List.of());
        ZoneId.systemDefault();
        for (PluginType type : core.types()) {
            type.settings();
        }
        Wording.count(1, "row");
        EngineWarmUp.run(core);
    }
}
