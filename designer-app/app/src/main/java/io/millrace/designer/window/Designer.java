package io.millrace.designer.window;

import io.millrace.api.MillraceException;
import io.millrace.core.home.Home;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.spi.DesignerLauncher;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Theme;
import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.workspace.OpenDocuments;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Preferences;
import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.Image;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The designer's entry point: it opens the main window, and shows uncaught exceptions in a dialog. */
public final class Designer implements DesignerLauncher {
    @Override
    public void open(Home home, @Nullable Path packageFile) {
        CompletableFuture<Void> fonts = CompletableFuture.runAsync(Theme::unpackFonts);
        try {
            requireDisplay();
        } catch (MillraceException none) {
            // A process that ended in the middle of this would leave files behind.
            fonts.join();
            throw none;
        }
        JFrame window = show(home, Path.of("").toAbsolutePath(), packageFile);
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        SwingUtilities.invokeLater(() -> {
            reportFaultsIn(window);
            window.addWindowListener(new WindowAdapter() {
                @Override
                public void windowClosed(WindowEvent event) {
                    closed.complete(true);
                }
            });
        });
        closed.join();
    }

    /**
     * Shows a window and returns it. Not for the event thread.
     *
     * @param workingFolder where file dialogs start, and to which the paths of a new package are relative
     */
    public static JFrame show(Home home, Path workingFolder, @Nullable Path packageFile) {
        Preferences preferences = new Preferences(home);
        // Java 17 can deadlock if two threads are the first to draw, so this one draws before the others start.
        new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB).createGraphics().dispose();
        SwingUtilities.invokeLater(preferences.theme()::apply);
        PluginWatcher plugins = new PluginWatcher(home);
        PluginCatalog catalog = plugins.load(null);
        CompletableFuture<List<Image>> icons = CompletableFuture.supplyAsync(Icons::forWindow);
        return CompletableFuture.supplyAsync(
                        () -> {
                            MainWindow window = new MainWindow(
                                    new OpenDocuments(home, workingFolder, catalog), preferences, plugins, packageFile);
                            window.setIconImages(icons.join());
                            window.setVisible(true);
                            return window;
                        },
                        SwingUtilities::invokeLater)
                .join();
    }

    private static void requireDisplay() {
        String advice = " To run a package without one, use: millrace run PACKAGE";
        try {
            if (GraphicsEnvironment.getLocalGraphicsEnvironment().isHeadlessInstance()) {
                throw new MillraceException("The designer needs a display, and there is none." + advice);
            }
        } catch (AWTError | UnsatisfiedLinkError e) {
            throw new MillraceException("The designer cannot reach a display: " + e.getMessage() + advice, e);
        }
    }

    /**
     * Shows uncaught exceptions, as from a plugin's own button. Only one dialog is open at a time, since an exception
     * in painting repeats.
     */
    private static void reportFaultsIn(JFrame window) {
        AtomicBoolean reporting = new AtomicBoolean();
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            if (reporting.compareAndSet(false, true)) {
                StackTraceElement[] frames = fault.getStackTrace();
                SwingUtilities.invokeLater(() -> {
                    Dialogs.error(
                            window,
                            "That did not work",
                            BackgroundWorker.describe(fault) + (frames.length > 0 ? "\nat " + frames[0] : "")
                                    + "\n\nYour package is unchanged, and you can carry on.");
                    reporting.set(false);
                });
            }
        });
    }
}
