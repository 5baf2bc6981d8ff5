package io.millrace.designer.window;

import io.millrace.designer.run.DesignerRunner;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.Timer;
import net.miginfocom.swing.MigLayout;

/** The bar at the bottom of the window, with the run's status, the latest notice and the package's file name. */
final class StatusBar extends JPanel {
    private static final int NOTICE_MILLIS = 8_000;

    /** The document's generation when the notice was shown. */
    private int noticedIn;

    StatusBar(PackageDocument document, DesignerRunner runner) {
        super(new MigLayout("insets 4 12 4 12, fillx, nogrid, hidemode 3"));
        Widgets.styled(this, "bar");
        JLabel status = Widgets.named(Widgets.muted(""), "status");
        JLabel notice = Widgets.named(new JLabel(Icons.of("information", 14, Tone.ACCENT)), "notice");
        JLabel file = Widgets.muted("");
        add(status);
        add(notice, "gapbefore 20, wmin 0");
        add(file, "gapbefore push, right, wmin 0, shrinkprio 200");
        notice.setVisible(false);
        Timer fade = new Timer(NOTICE_MILLIS, event -> notice.setVisible(false));
        fade.setRepeats(false);
        document.notifier().onNotice(message -> {
            noticedIn = document.generation();
            notice.setText(message);
            notice.setVisible(true);
            fade.restart();
        });
        document.onChange(() -> {
            if (noticedIn != document.generation()) {
                notice.setVisible(false);
            }
        });
        runner.onChange(() -> status.setText(runner.status().isEmpty() ? "Ready" : runner.status()));
        document.onChange(() -> file.setText(document.storage()
                .file()
                .map(open -> String.valueOf(open.path().getFileName()))
                .orElse(document.storage().isDirty() ? "Not saved yet" : "")));
    }
}
