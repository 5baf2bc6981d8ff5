package io.millrace.designer.theme;

import static org.assertj.core.api.Assertions.assertThat;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.ColorFunctions;
import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JToolTip;
import javax.swing.JTree;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import javax.swing.plaf.basic.BasicHTML;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ThemeTest {
    private static final String MARKUP = "<html><b>x";

    @ParameterizedTest
    @EnumSource
    void givesEveryToneAColourThatStandsOutFromACard(Theme theme) throws Exception {
        List<Color> colours = new ArrayList<>();
        SwingUtilities.invokeAndWait(() -> {
            theme.apply();
            Stream.of(Tone.values()).map(Tone::color).forEach(colours::add);
        });

        float card = ColorFunctions.luma(UIManager.getColor("Canvas.card")) + 0.05f;
        assertThat(Theme.current()).isEqualTo(theme);
        assertThat(colours).hasSize(Tone.values().length).allSatisfy(colour -> {
            float tone = ColorFunctions.luma(colour) + 0.05f;
            assertThat(Math.max(tone, card) / Math.min(tone, card)).isGreaterThan(3);
        });
    }

    @Test
    void appliesTheFontAndTheStyleClasses() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            Theme.DARK.apply();
            JLabel section = new JLabel("Sources");
            section.putClientProperty(FlatClientProperties.STYLE_CLASS, "section");

            assertThat(new JLabel().getFont())
                    .extracting(Font::getFamily, Font::getSize)
                    .containsExactly("Inter", 13);
            assertThat(section.getFont().getSize()).isEqualTo(11);
            assertThat(section.getForeground()).isEqualTo(Tone.MUTED.color());
        });
    }

    @Test
    void noControlOrRendererParsesHtmlBeforeOrAfterASwitch() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            Theme.LIGHT.apply();
            JToolTip tip = new JLabel().createToolTip();
            tip.setTipText(MARKUP);
            JTable table = new JTable(1, 1);
            JList<String> list = new JList<>();
            JTree tree = new JTree();
            List<JComponent> controls = Stream.of(
                            new JLabel(MARKUP),
                            new JButton(MARKUP),
                            new JCheckBox(MARKUP),
                            new JMenuItem(MARKUP),
                            tip,
                            table.getCellRenderer(0, 0)
                                    .getTableCellRendererComponent(table, MARKUP, false, false, 0, 0),
                            table.getTableHeader()
                                    .getDefaultRenderer()
                                    .getTableCellRendererComponent(table, MARKUP, false, false, -1, 0),
                            list.getCellRenderer().getListCellRendererComponent(list, MARKUP, 0, false, false),
                            tree.getCellRenderer()
                                    .getTreeCellRendererComponent(tree, MARKUP, false, false, true, 0, false))
                    .map(JComponent.class::cast)
                    .toList();
            assertThat(controls).allMatch(control -> control.getClientProperty(BasicHTML.propertyKey) == null);

            Theme.DARK.apply();
            controls.forEach(JComponent::updateUI);
            assertThat(controls).allMatch(control -> control.getClientProperty(BasicHTML.propertyKey) == null);
        });
    }

    @ParameterizedTest
    @EnumSource
    void panesAndTablesLeaveTheRunKeysToTheMenu(Theme theme) throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            theme.apply();
            for (JComponent around : List.of(new JSplitPane(), new JTabbedPane(), new JTable())) {
                assertThat(List.of("F5", "F6", "ctrl F6", "F7", "F8", "F9"))
                        .allMatch(key -> around.getActionForKeyStroke(KeyStroke.getKeyStroke(key)) == null);
            }
        });
    }

    @Test
    void aTabTitleStaysTextAfterASwitch() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            Theme.LIGHT.apply();
            JTabbedPane tabs = new JTabbedPane();
            tabs.addTab(MARKUP, new JPanel());
            Theme.DARK.apply();
            tabs.updateUI();
            tabs.setSize(400, 200);

            assertThat(tabs.getBoundsAt(0).width)
                    .isGreaterThan(tabs.getFontMetrics(tabs.getFont()).stringWidth(MARKUP));
        });
    }
}
