package io.millrace.designer.palette;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.flow.FlowView;
import io.millrace.designer.search.MatchRanking;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.Preferences;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Toolkit;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.accessibility.AccessibleContext;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenuBar;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The search box in the menu bar (Ctrl+K), which finds the package's steps, toolbox items and menu actions. */
public final class CommandPalette {
    private static final String TITLE = "Find a task or action";

    private final JTextField box = Widgets.searchField("palette", TITLE, TITLE);
    private final JMenuBar bar;
    private final PackageDocument document;
    private final Preferences preferences;
    private final Supplier<FlowTabs> flows;
    private @Nullable MatchList matches;
    private @Nullable Component cameFrom;
    private List<PaletteEntry> entries = List.of();

    public CommandPalette(JMenuBar bar, PackageDocument document, Preferences preferences, Supplier<FlowTabs> flows) {
        this.bar = bar;
        this.document = document;
        this.preferences = preferences;
        this.flows = flows;
        JLabel shortcut = new JLabel(PaletteEntries.describe(KeyStroke.getKeyStroke(
                KeyEvent.VK_K, Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx())));
        shortcut.putClientProperty(FlatClientProperties.STYLE, "foreground: $Tone.muted");
        shortcut.setBorder(BorderFactory.createEmptyBorder(0, 0, 0, UIScale.scale(8)));
        box.putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, shortcut);
        box.setMinimumSize(UIScale.scale(new Dimension(90, 28)));
        box.setPreferredSize(UIScale.scale(new Dimension(260, 28)));
        box.setMaximumSize(box.getPreferredSize());
        Widgets.onText(box, text -> {
            if (box.isFocusOwner()) {
                search();
            }
        });
        box.addActionListener(event ->
                Optional.ofNullable(matches).flatMap(MatchList::selected).ifPresent(this::choose));
        onKey(KeyEvent.VK_DOWN, () -> move(1));
        onKey(KeyEvent.VK_UP, () -> move(-1));
        onKey(KeyEvent.VK_ESCAPE, this::leave);
        box.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseReleased(MouseEvent event) {
                open();
            }
        });
        box.addFocusListener(new FocusAdapter() {
            @Override
            public void focusGained(FocusEvent event) {
                cameFrom = event.getOppositeComponent();
            }

            @Override
            public void focusLost(FocusEvent event) {
                close();
            }
        });
    }

    public JComponent component() {
        return box;
    }

    public void open() {
        box.requestFocusInWindow();
        search();
    }

    private void onKey(int key, Runnable action) {
        box.registerKeyboardAction(event -> action.run(), KeyStroke.getKeyStroke(key, 0), JComponent.WHEN_FOCUSED);
    }

    private void search() {
        if (matches == null) {
            matches = new MatchList(this::choose);
            entries = Stream.of(
                            PaletteEntries.steps(document, this::goTo),
                            PaletteEntries.actions(bar),
                            PaletteEntries.toolbox(document, preferences.hiddenItems(), this::add))
                    .flatMap(Function.identity())
                    .toList();
        }
        matches.show(MatchRanking.matching(entries, box.getText()), box);
        move(0);
    }

    private void move(int rows) {
        if (matches == null) {
            search();
        } else {
            matches.move(rows);
            box.getAccessibleContext()
                    .firePropertyChange(
                            AccessibleContext.ACCESSIBLE_ACTIVE_DESCENDANT_PROPERTY, null, matches.accessibleRow());
        }
    }

    /** Runs the action after the focus has gone back, since many actions depend on the focus. */
    private void choose(PaletteEntry entry) {
        leave();
        SwingUtilities.invokeLater(entry.action());
    }

    private void leave() {
        close();
        if (cameFrom == null || !cameFrom.isShowing() || !cameFrom.requestFocusInWindow()) {
            focusCanvas();
        }
    }

    private void close() {
        box.setText("");
        if (matches != null) {
            matches.close();
            matches = null;
        }
        entries = List.of();
    }

    private void goTo(StepPath step) {
        flows.get().reveal(step);
        if (!step.is(StepPath.Kind.CONNECTION)) {
            focusCanvas();
        }
    }

    private void add(PluginType type) {
        flows.get().showCanvasFor(type);
        flows.get().add(type);
    }

    private void focusCanvas() {
        flows.get()
                .inFront()
                .<Component>map(FlowView::canvas)
                .orElse(flows.get().component())
                .requestFocusInWindow();
    }
}
