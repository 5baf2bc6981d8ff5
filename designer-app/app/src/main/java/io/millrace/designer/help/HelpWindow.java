package io.millrace.designer.help;

import com.formdev.flatlaf.util.UIScale;
import io.millrace.designer.layout.Screens;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Widgets;
import java.awt.BorderLayout;
import java.awt.Desktop;
import java.awt.Dialog;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.event.HyperlinkEvent;
import net.miginfocom.swing.MigLayout;

/** The one window of the manual. It stays usable beside an editor, although those are modal. */
final class HelpWindow extends JFrame {
    private final PageView view = new PageView();
    private final Background reading = new Background();
    private final Deque<Page> trail = new ArrayDeque<>();
    private final JButton back = Widgets.button("Back", this::goBack);
    private final JTextArea trouble = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "manual-trouble");

    private HelpWindow(Window near) {
        super("Millrace Manual");
        setModalExclusionType(Dialog.ModalExclusionType.APPLICATION_EXCLUDE);
        setDefaultCloseOperation(DISPOSE_ON_CLOSE);
        setIconImages(near.getIconImages());
        JPanel bar = Widgets.styled(new JPanel(new MigLayout("insets 6 12 6 12, fillx", "[][][grow, fill]")), "bar");
        bar.add(back);
        bar.add(Widgets.button("Contents", () -> open(() -> Manual.installed().contents())));
        bar.add(trouble, "w 0:100:");
        add(bar, BorderLayout.NORTH);
        add(Widgets.borderless(view));
        back.setEnabled(false);
        view.addHyperlinkListener(event -> {
            if (event.getEventType() == HyperlinkEvent.EventType.ACTIVATED && event.getURL() != null) {
                follow(event.getURL());
            }
        });
        Help.onKey(getRootPane(), KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), this::dispose);
        Help.onKey(getRootPane(), KeyStroke.getKeyStroke(KeyEvent.VK_LEFT, KeyEvent.ALT_DOWN_MASK), back::doClick);
        Rectangle screen = Screens.usable(near.getGraphicsConfiguration());
        int width = Math.min(screen.width, UIScale.scale(840));
        setBounds(screen.x + screen.width - width, screen.y, width, Math.min(screen.height, UIScale.scale(860)));
    }

    /** Brings the window to the front, making it if need be. */
    static HelpWindow near(Window other) {
        HelpWindow window = Stream.of(Window.getWindows())
                .filter(open -> open instanceof HelpWindow && open.isDisplayable())
                .map(HelpWindow.class::cast)
                .findFirst()
                .orElseGet(() -> new HelpWindow(other));
        window.setExtendedState(window.getExtendedState() & ~ICONIFIED);
        window.setVisible(true);
        window.toFront();
        return window;
    }

    void open(Callable<Page> source) {
        reading.replace(
                () -> {
                    Page page = source.call();
                    return Map.entry(page, Markdown.toHtml(page));
                },
                read -> {
                    trail.push(read.getKey());
                    back.setEnabled(trail.size() > 1);
                    trouble.setText("");
                    view.show(read.getKey(), read.getValue());
                    view.requestFocusInWindow();
                },
                trouble::setText);
    }

    private void goBack() {
        if (trail.size() > 1) {
            trail.pop();
            Page earlier = trail.pop();
            open(() -> earlier);
        }
    }

    private void follow(URL address) {
        if (address.getProtocol().matches("https?")) {
            Background.once(
                    () -> {
                        Desktop.getDesktop().browse(address.toURI());
                        return "";
                    },
                    trouble::setText,
                    failure -> trouble.setText("No browser could be started for " + address));
        } else {
            open(() -> Manual.read(address));
        }
    }
}
