package io.millrace.cli.output;

import io.millrace.core.home.Home;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginFolders;
import io.millrace.core.plugin.PluginLoader;
import java.io.PrintWriter;

/**
 * The environment of a command: the user's Millrace home, stdout and stderr.
 *
 * @param interactive whether a person is watching, so that a progress line can be redrawn
 */
public record Terminal(Home home, PrintWriter out, PrintWriter err, boolean interactive) {
    /** Loads plugins, with a warning for each JAR that could not be used. */
    public PluginCatalog loadPlugins(PluginFolders folders) {
        PluginCatalog catalog = PluginLoader.inPlace().load(folders);
        catalog.problems().forEach(this::warn);
        return catalog;
    }

    public void warn(String message) {
        err.println("warning: " + printable(message));
    }

    /**
     * Replaces control characters and indents continuation lines, so that untrusted text cannot control the terminal or
     * forge a log line.
     */
    public static String printable(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || character > '~') {
                return text.replaceAll("\\R", "\n    ").replaceAll("[\\p{Cc}&&[^\\n\\t]]", "\uFFFD");
            }
        }
        return text;
    }
}
