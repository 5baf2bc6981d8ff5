package io.millrace.designer.editor;

import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.designer.api.Form;
import io.millrace.designer.widget.Column;
import io.millrace.designer.widget.Widgets;
import javax.swing.JComponent;
import javax.swing.JLabel;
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
        return new Column(new MigLayout("insets 14 16 14 16, gap 12 12, fillx, wrap", "[grow, fill]"));
    }

    @Override
    public Form setting(String key) {
        SettingSpec setting = draft.spec(key);
        page.add(
                new SettingRow(draft, setting, true),
                setting.type() instanceof SettingType.ListOf ? "wmin 0, growy, pushy" : "wmin 0");
        return this;
    }

    @Override
    public Form settings(String... keys) {
        JPanel row = new JPanel(new MigLayout("insets 0, gap 12, fillx"));
        for (String key : keys) {
            row.add(new SettingRow(draft, draft.spec(key), false), "growx, pushx, bottom, sizegroupx, wmin 0");
        }
        page.add(row, "wmin 0");
        return this;
    }

    @Override
    public Form row(String label, JComponent component) {
        page.add(labelled(label, component), "wmin 0");
        return this;
    }

    @Override
    public Form growingRow(String label, JComponent component) {
        page.add(labelled(label, component), "wmin 0, growy, pushy");
        return this;
    }

    private static JComponent labelled(String text, JComponent component) {
        JPanel row = new JPanel(new MigLayout("insets 0, gap 4, fill, wrap", "[grow, fill]"));
        if (!text.isEmpty()) {
            JLabel label = Widgets.muted(text);
            label.setLabelFor(component);
            row.add(label, "wmin 0");
        }
        row.add(component, "wmin 0, growy, pushy");
        return row;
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
