package io.millrace.designer.widget;

import java.awt.BorderLayout;
import java.awt.event.HierarchyEvent;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/**
 * Holds the place of a pane, and builds it when it is first shown or asked for. The pane must read the present state
 * when it is built, since it has missed all earlier changes.
 */
public final class LazyPane<C extends JComponent> extends JPanel {
    private final Supplier<C> factory;
    private @Nullable C content;

    public LazyPane(Supplier<C> factory) {
        super(new BorderLayout());
        this.factory = factory;
        addHierarchyListener(event -> {
            // A pane that is added in the middle of addNotify would be told twice that it has a window.
            if (event.getChangeFlags() == HierarchyEvent.SHOWING_CHANGED) {
                buildIfShowing();
            }
        });
    }

    @Override
    public void addNotify() {
        super.addNotify();
        buildIfShowing();
    }

    private void buildIfShowing() {
        if (isShowing()) {
            content();
        }
    }

    /** Returns the pane, and builds it if need be. */
    public C content() {
        if (content == null) {
            content = factory.get();
            add(content);
            if (getWidth() > 0) {
                // At once, since the caller may go on to scroll the pane or place something in it.
                validate();
            }
            revalidate();
        }
        return content;
    }

    public Optional<C> ifBuilt() {
        return Optional.ofNullable(content);
    }
}
