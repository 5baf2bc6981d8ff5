package io.millrace.cli;

import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.flow.FilePreview;
import io.millrace.api.flow.Previewer;
import io.millrace.core.json.Json;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.secret.Secrets;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingValues;
import io.millrace.core.setting.SettingsBinder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Shows a file as a source dropped on the canvas would read it.")
final class PreviewCommand implements Callable<Integer> {
    private static final int MOST_ROWS = 100_000;

    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "The file to read.")
    private Path file = Path.of("");

    @Option(names = "--rows", paramLabel = "N", description = "How many rows to show; 20 by default.")
    private int rows = 20;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text or json.")
    private Format format = Format.TEXT;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "Gives a setting of the source, as in encoding=windows-1252.")
    private Map<String, String> given = new LinkedHashMap<>();

    enum Format {
        TEXT,
        JSON
    }

    PreviewCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (rows < 0 || rows > MOST_ROWS) {
            throw new MillraceException("--rows takes from 0 to " + Wording.count(MOST_ROWS, "row") + ".");
        }
        PluginType type = source();
        Path folder = Path.of("").toAbsolutePath();
        Record settings = SettingsBinder.bind(type.settings(), settings(type), folder, new Secrets(), new Refusal())
                .value();
        Plugin<Record> plugin = type.newInstance();
        FilePreview preview = type.call(() -> {
            plugin.initialize(new Location(folder, folder));
            plugin.validate(settings, new Refusal());
            return previewer(plugin).preview(settings, given.keySet(), rows);
        });
        preview.notes().forEach(note -> terminal.err().println("note: " + Terminal.printable(note)));
        (format == Format.JSON ? PreviewText.json(preview) : PreviewText.table(preview))
                .forEach(terminal.out()::println);
        return ExitStatus.SUCCESS;
    }

    /** Returns the source that claims the file's name, or else the one that takes any. */
    private PluginType source() {
        String name = file.toString().toLowerCase(Locale.ROOT);
        List<PluginType> sources = terminal.loadPlugins(terminal.home().foldersToOpen(null)).types().stream()
                .filter(type -> Previewer.class.isAssignableFrom(type.implementation()))
                .toList();
        return sources.stream()
                .filter(type -> extensions(type).stream().anyMatch(name::endsWith))
                .findFirst()
                .or(() -> sources.stream()
                        .filter(type -> extensions(type).isEmpty())
                        .findFirst())
                .orElseThrow(
                        () -> new MillraceException("No installed source reads " + file + ". See: millrace plugins"));
    }

    private static Set<String> extensions(PluginType type) {
        return type.call(() -> previewer(type.newInstance()).extensions());
    }

    @SuppressWarnings("unchecked")
    private static Previewer<Record> previewer(Plugin<Record> plugin) {
        return (Previewer<Record>) plugin;
    }

    private Json.Members settings(PluginType type) {
        Map<String, Json> values = new LinkedHashMap<>();
        given.forEach((key, text) -> {
            SettingSpec setting = type.settings()
                    .find(key)
                    .orElseThrow(() -> new MillraceException(type.name() + " has no setting " + Wording.quote(key) + "."
                            + Wording.suggest(key, type.settings().keys())));
            // Text that is no value is left for the binder, which says what is due.
            values.put(key, SettingValues.fromText(setting.type(), text).orElse(new Json.Text(text)));
        });
        values.put("path", new Json.Text(file.toAbsolutePath().toString()));
        return new Json.Members(values);
    }

    /** Stops at the first error. */
    private final class Refusal implements Problems {
        @Override
        public void error(String setting, String message) {
            throw new MillraceException(setting + ": " + message);
        }

        @Override
        public void warning(String setting, String message) {
            terminal.err().println("warning: " + Terminal.printable(setting + ": " + message));
        }
    }
}
