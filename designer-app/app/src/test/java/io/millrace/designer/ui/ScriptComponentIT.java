package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.designer.canvas.Canvas;
import java.awt.Component;
import java.awt.Point;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JList;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class ScriptComponentIT {
    private static final String SOURCE = """
            public class Main extends ScriptComponent { public void createRows() { \
            addOutputRow().setFirstName("Ada"); } }""";
    private static final String TRANSFORMATION = """
            public class Main extends ScriptComponent { public void processRow(Row row) { \
            row.setGreeting("Hello " + row.getFirstName()); } }""";
    private static final String DESTINATION = """
            public class Main extends ScriptComponent { public void processRow(Row row) { \
            information(row.getGreeting()); } }""";

    @Test
    void threeScriptsGoFromTheDropToTheRun(DesignerRobot designer) {
        designer.start();
        designer.canvas().drop("Data Flow", 300, 120);
        CanvasRobot flow = designer.openDataFlow("Data Flow");

        drop(designer, "Source", 60);
        setUpSource(designer);
        drop(designer, "Transformation", 180);
        flow.connect("Script Source", "Script Transformation");
        setUpTransformation(designer);
        drop(designer, "Destination", 300);
        flow.connect("Script Transformation", "Script Destination");
        setUpDestination(designer);

        assertThat(designer.runUntil("Succeeded")).anyMatch(row -> row.contains("Hello Ada"));
    }

    private static void drop(DesignerRobot designer, String kind, int y) {
        Hands hands = designer.hands();
        JList<?> toolbox = hands.find(JList.class, "toolbox");
        Point item = Hands.onScreen(toolbox, () -> {
            int index = DesignerRobot.itemsOf(toolbox).indexOf("Script Component");
            toolbox.ensureIndexIsVisible(index);
            return Hands.centre(toolbox.getCellBounds(index, index));
        });
        hands.drag(item, Hands.onScreen(hands.find(Canvas.class, "data-flow"), () -> new Point(400, y)));
        designer.answer("Script Component", kind);
    }

    private static void setUpSource(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Script Source", "Script Source");
        assertThat(tabs(hands)).containsExactly("Script", "Inputs and Outputs", "Connection Managers");
        addOutputColumn(hands, "first name");
        eventually(() -> assertThat(hands.text("script")).contains("addOutputRow().setFirstName(...);"));
        hands.fill("script", SOURCE);
        hands.close("OK");
    }

    private static void setUpTransformation(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Script Transformation", "Script Transformation");
        assertThat(tabs(hands)).containsExactly("Script", "Input Columns", "Inputs and Outputs", "Connection Managers");
        hands.fill("script", TRANSFORMATION);
        addOutputColumn(hands, "greeting");
        eventually(() -> assertThat(problems(hands)).singleElement().asString().contains("getFirstName()"));
        addAllColumns(hands);
        eventually(() -> assertThat(hands.text("accessors")).contains("row.getFirstName()", "row.setGreeting(String)"));
        assertThat(hands.text("script")).isEqualTo(TRANSFORMATION);
        hands.close("OK");
    }

    private static void setUpDestination(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Script Destination", "Script Destination");
        assertThat(tabs(hands)).containsExactly("Script", "Input Columns", "Connection Managers");
        addAllColumns(hands);
        hands.fill("script", DESTINATION);
        hands.close("OK");
    }

    private static void addOutputColumn(Hands hands, String name) {
        hands.tab("editor-tabs", "Inputs and Outputs");
        Component grid = hands.find(JTable.class, "outputColumns");
        JButton add = hands.find(
                JButton.class,
                "the button that adds an output column",
                button -> "Add row".equals(button.getName())
                        && SwingUtilities.isDescendingFrom(
                                button,
                                SwingUtilities.getAncestorOfClass(JScrollPane.class, grid)
                                        .getParent()));
        hands.click(add, () -> new Point(add.getWidth() / 2, add.getHeight() / 2));
        hands.typeInCell("outputColumns", name);
        hands.tab("editor-tabs", "Script");
    }

    private static void addAllColumns(Hands hands) {
        hands.tab("editor-tabs", "Input Columns");
        hands.click("Add All Columns");
        hands.tab("editor-tabs", "Script");
    }

    private static List<String> problems(Hands hands) {
        JList<?> list = hands.find(JList.class, "script-problems");
        return Hands.read(() -> DesignerRobot.itemsOf(list));
    }

    private static List<String> tabs(Hands hands) {
        JTabbedPane pane = hands.find(JTabbedPane.class, "editor-tabs");
        return Hands.read(() -> IntStream.range(0, pane.getTabCount())
                .mapToObj(pane::getTitleAt)
                .toList());
    }
}
