package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import io.millrace.designer.theme.Theme;
import io.millrace.designer.widget.Widgets;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.swing.JEditorPane;
import javax.swing.JList;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
@EnabledIfSystemProperty(
        named = "millrace.display",
        matches = "real",
        disabledReason = "The simulated display cannot resize a window, and trips over some clicks")
class HabitsIT {
    private static final String TASKS = """
            "Box": {"type": "sequence", "tasks": {"Catch breath": {"type": "wait"}}},
            "Load": {"type": "data-flow", "components": {"Read prices": {"type": "flat-file-source"}}}""";

    @Test
    void theSearchGoesToStepsAddsItemsAndRunsActions(DesignerRobot designer) throws IOException {
        designer.startWithTasks(TASKS);
        Hands hands = designer.hands();

        search(hands, "prices", "Read prices, Flat File Source in Load, Go to");
        awaitFocus(hands, "data-flow");
        search(hands, "log mes", "Log Message");
        awaitFocus(hands, "control-flow");
        search(hands, "ffd", "Flat File Destination");
        awaitFocus(hands, "data-flow");
        search(hands, "save", "Save, File");

        eventually(() -> {
            PackageDefinition saved =
                    PackageFile.read(designer.file("package.json")).definition();
            assertThat(saved.find(StepPath.of("Log Message"))).isPresent();
            assertThat(saved.find(StepPath.of("Load", "Flat File Destination"))).isPresent();
        });
    }

    @Test
    void theSearchFindsAnActionThatWasAddedToAMenuLater(DesignerRobot designer) {
        designer.start();
        Hands hands = designer.hands();
        AtomicBoolean done = new AtomicBoolean();
        Hands.act(() -> designer.window()
                .getJMenuBar()
                .getMenu(0)
                .add("Water the Plants")
                .addActionListener(event -> done.set(true)));

        hands.shortcut(KeyEvent.VK_K);
        hands.typeOver(hands.find(JTextField.class, "palette"), "zzz");
        assertThat(hands.text("palette-empty")).startsWith("No step");
        hands.press(KeyEvent.VK_ESCAPE);
        eventually(() -> assertThat(Hands.read(hands.find(JTextField.class, "palette")::isFocusOwner))
                .isFalse());
        search(hands, "plants", "Water the Plants");

        eventually(() -> assertThat(done).isTrue());
    }

    @Test
    void keysLeadToEveryPane(DesignerRobot designer) throws IOException {
        designer.startWithTasks(TASKS);
        Hands hands = designer.hands();

        hands.shortcut(KeyEvent.VK_1);
        awaitFocus(hands, "toolbox-filter");
        hands.shortcut(KeyEvent.VK_3);
        awaitFocus(hands, "right-tabs");
        hands.shortcut(KeyEvent.VK_3);
        JTabbedPane right = hands.find(JTabbedPane.class, "right-tabs");
        eventually(() -> assertThat(Hands.read(right::getSelectedIndex)).isEqualTo(1));
        hands.shortcut(KeyEvent.VK_4);
        awaitFocus(hands, "bottom-tabs");
        hands.shortcut(KeyEvent.VK_5);
        awaitFocus(hands, "connections");
        hands.shortcut(KeyEvent.VK_2);
        awaitFocus(hands, "control-flow");
        search(hands, "problems", "Problems");
        awaitFocus(hands, "problems");
    }

    @Test
    void f1ShowsThePageOfTheSelectionAndOfAnEditor(DesignerRobot designer) throws IOException {
        designer.startWithTasks(TASKS);
        Hands hands = designer.hands();
        search(hands, "breath", "Catch breath");
        awaitFocus(hands, "control-flow");

        hands.press(KeyEvent.VK_F1);
        JEditorPane page = hands.find(JEditorPane.class, "manual-page");
        eventually(() -> assertThat(topOf(page)).contains("Wait"));
        hands.click("Contents");
        eventually(() -> assertThat(topOf(page)).contains("The Millrace manual"));
        hands.click(
                page,
                () -> Hands.centre(
                        page.modelToView2D(textOf(page).indexOf("Concepts") + 3).getBounds()));
        eventually(() -> assertThat(topOf(page)).startsWith("Concepts"));
        hands.click("Back");
        eventually(() -> assertThat(topOf(page)).contains("The Millrace manual"));
        Hands.act(SwingUtilities.getWindowAncestor(page)::dispose);

        designer.openDataFlow("Load");
        designer.openEditor("Read prices", "Flat File Source");
        hands.press(KeyEvent.VK_F1);
        JEditorPane overEditor = hands.find(JEditorPane.class, "manual-page");
        eventually(() -> assertThat(topOf(overEditor)).contains("Source"));
        // The simulated toolkit lets a modal dialog block every window.
        if (Toolkit.getDefaultToolkit().isModalExclusionTypeSupported(Dialog.ModalExclusionType.APPLICATION_EXCLUDE)) {
            hands.click("Contents");
            eventually(() -> assertThat(topOf(overEditor)).contains("The Millrace manual"));
        }
    }

    @Test
    void f1ListsTheSettingsOfAPluginWithNoPage(DesignerRobot designer) throws IOException {
        TestPlugins.installFor(designer);
        designer.startWithTasks("\"Trouble\": {\"type\": \"throwing\"}");
        designer.canvas().select("Trouble");

        designer.hands().press(KeyEvent.VK_F1);

        JEditorPane page = designer.hands().find(JEditorPane.class, "manual-page");
        eventually(() -> assertThat(Hands.read(() -> textOf(page))).contains("Throws.", "It has no settings."));
    }

    @Test
    void theLayoutAndThemeComeBack(DesignerRobot designer) {
        designer.start();
        Hands hands = designer.hands();
        hands.click("Switch Theme");
        eventually(() -> assertThat(Hands.read(Theme::current)).isEqualTo(Theme.DARK));
        Rectangle bounds = new Rectangle(40, 30, 1100, 640);
        JTabbedPane left = hands.find(JTabbedPane.class, "left-tabs");
        Hands.act(() -> designer.window().setBounds(bounds));
        eventually(() -> assertThat(
                        Hands.read(() -> designer.window().getRootPane().getWidth()))
                .isLessThanOrEqualTo(bounds.width));
        eventually(() -> {
            Hands.act(() -> ((JSplitPane) left.getParent()).setDividerLocation(310));
            assertThat(Hands.read(left::getWidth)).isEqualTo(310);
        });
        hands.menu("File", "Exit");
        hands.awaitGone(designer.window());
        Hands.act(Theme.LIGHT::apply);

        designer.start();

        assertThat(Hands.read(Theme::current)).isEqualTo(Theme.DARK);
        assertThat(Hands.read(() -> designer.window().getSize())).isEqualTo(bounds.getSize());
        assertThat(Hands.read(hands.find(JTabbedPane.class, "left-tabs")::getWidth))
                .isEqualTo(310);
    }

    @Test
    void aWindowFromAScreenThatIsGoneComesBackOnThisOne(DesignerRobot designer) throws IOException {
        designer.write("home/designer.properties", "window.layout=5000 -900 1000 600 0 9000 9000 9000");

        designer.start();

        Rectangle screen =
                Hands.read(() -> designer.window().getGraphicsConfiguration().getBounds());
        assertThat(screen.contains(Hands.read(() -> designer.window().getBounds())))
                .isTrue();
        assertThat(Hands.read(designer.hands().find(JTabbedPane.class, "flow-tabs")::getWidth))
                .isGreaterThan(200);
    }

    private static void search(Hands hands, String typed, String best) {
        hands.shortcut(KeyEvent.VK_K);
        hands.typeOver(hands.find(JTextField.class, "palette"), typed);
        JList<?> matches = hands.find(JList.class, "palette-matches");
        eventually(() ->
                assertThat(Hands.read(matches::getSelectedValue)).asString().startsWith(best));
        hands.press(KeyEvent.VK_ENTER);
        hands.awaitGone(matches);
    }

    private static void awaitFocus(Hands hands, String name) {
        Component place = hands.find(Component.class, name);
        eventually(() -> assertThat(Hands.read(() -> Widgets.within(place).anyMatch(Component::isFocusOwner)))
                .as("the focus is in %s", name)
                .isTrue());
    }

    private static String textOf(JEditorPane page) throws BadLocationException {
        return page.getDocument().getText(0, page.getDocument().getLength());
    }

    /** Returns the first line that is in view. */
    private static String topOf(JEditorPane page) {
        return Hands.read(() -> {
            int start = page.viewToModel2D(new Point(0, page.getVisibleRect().y + 20));
            return textOf(page).substring(start).strip().lines().findFirst().orElse("");
        });
    }
}
