package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.io.IOException;
import javax.swing.JTable;
import javax.swing.JTextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class ResultsIT {
    static final String COPYING = """
            "Copy": {"type": "data-flow", "components": {
              "Read": {"type": "flat-file-source", "settings": {"path": "in.csv", "columns": [{"name": "n", "type": "int"}]}},
              "Write": {"type": "flat-file-destination", "from": "Read", "settings": {"path": "out.csv"}}}}""";

    @Test
    void passesFoldToTheirTotalsAndAFlowShowsItsPace(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.write("in.csv", "n\n1\n2\n3\n");
        designer.startWith("""
                {"format": 1, "name": "Test", "variables": {"i": {"type": "int"}}, "tasks": {"Loop": {"type": "for-loop",
                 "settings": {"init": "@i = 0", "test": "@i < 2", "assign": "@i = @i + 1"}, "tasks": {%s}}}}""".formatted(COPYING.replace("\"out.csv\"", "\"out.csv\", \"append\": true")));

        assertThat(designer.runUntil("Succeeded"))
                .map(row -> row.replaceAll(" \\|.*", ""))
                .containsExactly("Test: 6 rows", "Loop: 2 passes · 6 rows", "pass 1: 3 rows", "pass 2: 3 rows");
        hands.clickCell("results", 2, 0);
        hands.press(KeyEvent.VK_RIGHT);
        eventually(() -> assertThat(hands.rows("results").get(3))
                .matches("Copy: 3 rows · [\\d.,]+ rows/s · slowest: (Read|Write) \\(\\d+%\\) .*"));
        hands.click(hands.find(JTable.class, "results"), () -> new Point(14, 12));
        eventually(() -> assertThat(hands.rows("results")).hasSize(1));
    }

    @Test
    void rowsAreFilteredSearchedCopiedAndReadInFull(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        String story = "It went wrong. ".repeat(300) + "The end.";
        designer.startWithTasks("""
                "Say": {"type": "log-message", "settings": {"message": "Good morning"}},
                "Break": {"type": "fail", "after": ["Say"], "settings": {"message": "%s"}}""".formatted(story));
        designer.runUntil("Failed");

        hands.click("Read the Whole Text");
        assertThat(hands.text("whole-text")).isEqualTo(story);
        hands.close("Close");
        hands.choose("results-filter", "Errors");
        eventually(() -> assertThat(hands.rows("results")).hasSize(3).endsWith(story));
        hands.clickCell("results", 2, 0);
        hands.shortcut(KeyEvent.VK_C);
        eventually(() -> assertThat(clipboard()).isEqualTo(story));
        hands.choose("results-filter", "All");
        hands.fill("results-search", "MORN");
        eventually(() -> assertThat(hands.rows("results")).hasSize(3).endsWith("Good morning"));
        hands.click("Copy All");
        eventually(() ->
                assertThat(clipboard()).matches("Test \\[Failure, .*]\n  Say \\[Success, .*]\n    Good morning\n"));
    }

    @Test
    void anErrorLeadsToItsTaskAndItsLineInTheScript(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.startWithTasks("""
                "Count": {"type": "script", "settings": {"script": [
                  "public class Main extends io.millrace.script.Script {",
                  "    @Override public void run() {",
                  "        Integer.parseInt(\\"many\\");",
                  "    }",
                  "}"]}}""");
        designer.runUntil("Failed");

        hands.clickCell("results", 2, 0);
        hands.press(KeyEvent.VK_ENTER);

        hands.awaitDialog("Script Task Editor");
        JTextArea code = hands.find(JTextArea.class, "script");
        eventually(() -> assertThat(
                        Hands.read(() -> code.isFocusOwner() ? code.getText().substring(code.getCaretPosition()) : ""))
                .startsWith("Integer.parseInt"));
        hands.close("Cancel");
        assertThat(designer.canvas().selection().nodes()).containsExactly("Count");
    }

    private static String clipboard() {
        return Hands.read(
                () -> (String) Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor));
    }
}
