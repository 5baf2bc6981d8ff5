package io.millrace.designer.window;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javax.swing.Box;
import javax.swing.Icon;
import javax.swing.JTabbedPane;

/** The strip with a tab for each open package. It holds no panes: those of the package in front lie all around it. */
final class PackageTabs extends JTabbedPane {
    private final OpenPackages packages;
    private final Icon inFront = Icons.of("package", 16, Tone.ACCENT);
    private final Icon behind = Icons.of("package", 16, Tone.MUTED);
    private final Icon running = Icons.of("run", 16, Tone.SUCCESS);
    private final Icon paused = Icons.of("pause", 16, Tone.WARNING);
    private boolean refreshing;

    PackageTabs(OpenPackages packages, Consumer<OpenPackage> close) {
        super(TOP, SCROLL_TAB_LAYOUT);
        this.packages = packages;
        setName("package-tabs");
        getAccessibleContext().setAccessibleName("Open packages");
        putClientProperty(FlatClientProperties.STYLE_CLASS, "packages");
        putClientProperty(FlatClientProperties.TABBED_PANE_TAB_CLOSABLE, true);
        putClientProperty(FlatClientProperties.TABBED_PANE_TAB_CLOSE_TOOLTIPTEXT, "Close");
        putClientProperty(FlatClientProperties.TABBED_PANE_TAB_CLOSE_CALLBACK, (IntConsumer)
                index -> close.accept(packages.all().get(index)));
        addChangeListener(event -> {
            if (!refreshing) {
                packages.show(packages.all().get(getSelectedIndex()));
            }
        });
        packages.onChange(this::refresh);
    }

    private void refresh() {
        List<OpenPackage> all = packages.all();
        refreshing = true;
        while (getTabCount() < all.size()) {
            addTab("", Box.createVerticalStrut(0));
        }
        while (getTabCount() > all.size()) {
            removeTabAt(getTabCount() - 1);
        }
        for (int index = 0; index < all.size(); index++) {
            Workspace workspace = all.get(index).workspace();
            String title = workspace.definition().name()
                    + (workspace.isPackageDirty() || workspace.hasUnappliedText() ? " *" : "");
            if (!Objects.equals(title, getTitleAt(index))) {
                setTitleAt(index, title);
            }
            setIconAt(index, iconOf(all.get(index)));
            setToolTipTextAt(index, workspace.place().map(Object::toString).orElse("Not saved yet"));
        }
        setSelectedIndex(all.indexOf(packages.front()));
        refreshing = false;
    }

    private Icon iconOf(OpenPackage open) {
        if (open.runner().isRunning()) {
            return open.runner().isPaused() ? paused : running;
        }
        return open.equals(packages.front()) ? inFront : behind;
    }
}
