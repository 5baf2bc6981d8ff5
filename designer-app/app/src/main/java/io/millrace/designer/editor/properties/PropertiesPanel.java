package io.millrace.designer.editor.properties;

import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/**
 * The Properties pane, which shows a {@link PropertiesPage} for the selected step. Its edits change the package at
 * once.
 */
public final class PropertiesPanel extends JPanel {
    private final PackageDocument document;
    private final JScrollPane scroll = Widgets.borderless(new JPanel());
    private final JButton openEditor;
    private @Nullable PropertiesPage page;

    /** Creates the pane. {@code opener} opens a step's editor, or a data flow's canvas. */
    public PropertiesPanel(PackageDocument document, Consumer<StepPath> opener) {
        super(new MigLayout("insets 0, gap 0, fill, wrap", "[fill]", "[grow, fill][]"));
        this.document = document;
        this.openEditor = Widgets.button(
                "Open Editor...", () -> opener.accept(document.selection().step()));
        setName("properties");
        add(scroll, "wmin 0, hmin 0");
        JPanel buttons = new JPanel(new MigLayout("insets 8 14 12 10, gap 6, fillx", "[grow, fill][]"));
        buttons.add(openEditor, "wmin 0");
        buttons.add(Widgets.iconButton(
                "todo",
                TodoActions.ADD,
                () -> new TodoActions(document, document.selection().step()).askAndAdd(this)));
        add(buttons, "wmin 0");
        document.onChange(this::refresh);
    }

    /** Commits a name that is still being typed. Call it before saving or running. */
    public void commitPending() {
        if (page != null) {
            page.rename();
        }
    }

    boolean belongsTo(PackageDocument other) {
        return document.equals(other);
    }

    private void refresh() {
        StepPath path = document.selection().step();
        Step step = document.definition().find(path).orElseThrow();
        PluginType type = document.catalog().findMatchingVersion(step).orElse(null);
        if (page == null || !page.isFor(path, type)) {
            page = new PropertiesPage(document, path, type, step);
        }
        page.update(step);
        // Last, since it measures the page, which is slow while all its parts are still visible.
        if (!page.panel().equals(scroll.getViewport().getView())) {
            scroll.setViewportView(page.panel());
        }
        openEditor.setVisible(!path.is(StepPath.Kind.HANDLER) && !step.type().equals(Step.SEQUENCE_TYPE));
        openEditor.setText(step.isDataFlow() ? "Open Data Flow" : "Open Editor...");
    }
}
