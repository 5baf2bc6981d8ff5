package io.millrace.designer.editor;

import io.millrace.core.setting.SettingSpec;
import io.millrace.designer.api.Form;
import io.millrace.designer.widget.Column;
import io.millrace.designer.widget.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import net.miginfocom.swing.MigLayout;

/** Lays out an editor's rows. */
final class DraftForm implements Form {
    private final Draft draft;
    private final JTabbedPane tabs = Widgets.named(new JTabbedPane(), "editor-tabs");
    private Column page = newPage();

    DraftForm(Draft draft) {
        this.draft = draft;
    }

    private static Column newPage() {
        return new Column(new MigLayout("insets 14 16 14 16, gap 12 12, fillx, wrap, hidemode 3", "[grow, fill]"));
    }

    @Override
    public Form setting(String key) {
        SettingSpec setting = draft.spec(key);
        page.add(new SettingRow(draft, setting, true), Fields.grows(setting) ? "wmin 0, growy, pushy" : "wmin 0");
        return this;
    }

    @Override
    public Form settings(String... keys) {
        List<SettingSpec> settings = Stream.of(keys).map(draft::spec).toList();
        // Fields that grow are tall enough to have their help under them, as one by itself has.
        boolean grows = settings.stream().allMatch(Fields::grows);
        JPanel row = new JPanel(new MigLayout("insets 0, gap 12, fill, hidemode 3"));
        for (SettingSpec setting : settings) {
            row.add(
                    new SettingRow(draft, setting, grows),
                    "growx, pushx, sizegroupx, w 0:100:, " + (grows ? "growy" : "bottom"));
        }
        draft.onChange(() -> row.setVisible(settings.stream().anyMatch(draft::applies)));
        page.add(row, grows ? "wmin 0, growy, pushy" : "wmin 0");
        return this;
    }

    @Override
    public Form row(String label, JComponent component) {
        page.add(Widgets.labelled(label, component), "wmin 0");
        return this;
    }

    @Override
    public Form growingRow(String label, JComponent component) {
        page.add(Widgets.labelled(label, component), "wmin 0, growy, pushy");
        return this;
    }

    @Override
    public Form tab(String title) {
        if (tabs.getTabCount() > 0) {
            page = newPage();
        }
        tabs.addTab(title, Widgets.borderless(page));
        return this;
    }

    @Override
    public JComponent panel() {
        return tabs.getTabCount() > 0 ? tabs : Widgets.borderless(page);
    }
}
