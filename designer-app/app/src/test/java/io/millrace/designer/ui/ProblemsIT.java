package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.designer.canvas.Canvas;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JTable;
import javax.swing.JTextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class ProblemsIT {
    private static final String FLOW = """
            "Box": {"type": "sequence", "tasks": {"Flow": {"type": "data-flow", "components": {
              "Read": {"type": "flat-file-source", "settings": {"path": "in.csv", %s "columns": [{"name": "n", "type": "int"}]}},
              "Sum": {"type": "derived-column", "from": "Read", "settings": {"columns": [
                {"name": "a", "expression": "n + 1"}, {"name": "b", "expression": "%s"}]}}}}}}""";

    @Test
    void aProblemLeadsToItsCellWhereItsMessageIs(DesignerRobot designer) throws IOException {
        designer.write("in.csv", "n\n1\n");
        designer.startWithTasks(FLOW.formatted("", "nn + 1"));
        Hands hands = designer.hands();

        followProblem(hands);

        hands.awaitDialog("Derived Column Editor");
        JTable grid = hands.find(JTable.class, "columns");
        eventually(() -> assertThat(Hands.read(() -> List.of(grid.getSelectedRow(), grid.getSelectedColumn())))
                .containsExactly(1, 1));
        assertThat(hands.text("columns-errors")).contains("nn");
        assertThat(hands.text("editor-problems")).isEmpty();
        hands.clickCell("columns", 1, 1);
        hands.typeInCell("columns", "n");
        hands.close("OK");
        eventually(() -> assertThat(hands.rows("problems")).isEmpty());
    }

    @Test
    void aProblemLeadsToItsFieldOnAnotherTabOfAHandWrittenEditor(DesignerRobot designer) throws IOException {
        designer.write("in.csv", "n\n1\n");
        designer.startWithTasks(FLOW.formatted("\"quote\": \"ab\",", "n"));
        Hands hands = designer.hands();

        followProblem(hands);

        hands.awaitDialog("Flat File Source Editor");
        awaitFocus(hands, "quote");
        String message = hands.text("quote-errors");
        assertThat(message).isNotEmpty();
        hands.tab("editor-tabs", "General");
        eventually(() -> assertThat(hands.text("editor-problems")).endsWith(message));
    }

    @Test
    void aProblemOfAnOptionLeadsToProperties(DesignerRobot designer) throws IOException {
        designer.startWithTasks("\"Box\": {\"type\": \"sequence\", \"options\": {\"timeLimit\": \"5\"}}");

        followProblem(designer.hands());

        awaitFocus(designer.hands(), "timeLimit");
        assertThat(designer.hands().text("timeLimit-errors")).contains("Give it a unit");
    }

    @Test
    void aProblemOfAScriptLeadsToItsLine(DesignerRobot designer) throws IOException {
        designer.startWithTasks("""
                "Code": {"type": "script", "settings": {"script": ["class Code {", "int b = 2;", "int c = d;", "}"]}}""");

        followProblem(designer.hands());

        JTextArea code = designer.hands().find(JTextArea.class, "script");
        eventually(() -> assertThat(Hands.read(() -> code.getLineOfOffset(code.getCaretPosition())))
                .isEqualTo(2));
    }

    @Test
    void containersAndFlowsTellOfTheProblemsInsideThem(DesignerRobot designer) throws IOException {
        designer.write("in.csv", "n\n1\n");
        designer.startWithTasks(FLOW.formatted("", "nn"));
        Canvas canvas = designer.hands().find(Canvas.class, "control-flow");

        eventually(() -> assertThat(Hands.read(() -> IntStream.range(0, 2)
                        .mapToObj(canvas.getAccessibleContext()::getAccessibleChild)
                        .map(node -> node.getAccessibleContext().getAccessibleDescription())
                        .toList()))
                .allSatisfy(spoken -> assertThat(spoken).contains("Sum: ", "nn")));
    }

    @Test
    void aMissingConnectionIsAddedFromItsOwnField(DesignerRobot designer) throws IOException {
        designer.startWithTasks("\"Tell\": {\"type\": \"send-mail\"}");
        Hands hands = designer.hands();
        designer.openEditor("Tell", "Send Mail");
        assertThat(hands.text("connection-errors")).contains("Choose a connection");

        hands.choose("connection", "New Connection...");
        hands.awaitDialog("SMTP Editor");
        hands.fill("connection-name", "Office");
        hands.close("OK");
        hands.awaitDialog("Send Mail Editor");
        hands.close("OK");

        assertThat(designer.save()
                        .root()
                        .children()
                        .get(0)
                        .settings()
                        .get("connection")
                        .asText())
                .isEqualTo("Office");
    }

    private static void followProblem(Hands hands) {
        hands.tab("bottom-tabs", "Problems");
        hands.clickCell("problems", 0, 0);
        hands.press(KeyEvent.VK_ENTER);
    }

    private static void awaitFocus(Hands hands, String name) {
        hands.find(JComponent.class, name, field -> name.equals(field.getName()) && field.isFocusOwner());
    }
}
