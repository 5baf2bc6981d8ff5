package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.List;
import javax.swing.JComponent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class HistoryIT {
    @Test
    void aRunReopensAsItWasAfterThePackageHasChangedAndCannotBeEdited(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.write("in.csv", "n\n1\n2\n3\n");
        designer.startWithTasks(ResultsIT.COPYING);
        List<String> results = designer.runUntil("Succeeded");
        designer.canvas().rename("Copy", "Move");
        designer.save();
        hands.click("Run");
        eventually(() -> assertThat(hands.rows("results")).anyMatch(row -> row.startsWith("Move")));

        hands.tab("bottom-tabs", "History");
        eventually(() -> assertThat(hands.rows("history"))
                .hasSize(2)
                .allMatch(row -> row.matches("Succeeded . Test .* 3 rows")));
        JComponent plot = hands.find(JComponent.class, "history-plot");
        assertThat(Hands.read(() -> plot.getAccessibleContext().getAccessibleDescription()))
                .startsWith("2 runs")
                .endsWith("Rows read up to 3");
        hands.click(plot, () -> new Point(20, 40));
        hands.click("Open Run");

        assertThat(hands.text("past-run")).startsWith("Run 1 of Test").endsWith("from the designer");
        assertThat(withoutFigures(hands.rows("results"))).isEqualTo(withoutFigures(results));
        designer.canvas().select("Copy");
        Rectangle place = designer.canvas().bounds("Copy");
        designer.canvas().move("Copy", 80, 40);
        eventually(() -> assertThat(hands.text("past-run-note")).contains("cannot be changed"));
        assertThat(designer.canvas().bounds("Copy")).isEqualTo(place);
        hands.press(KeyEvent.VK_DELETE);
        hands.shortcut(KeyEvent.VK_Z);
        designer.openDataFlow("Copy").bounds("Read");
        hands.click("Back to Editing");

        designer.canvas().bounds("Move");
        assertThat(designer.title()).isEqualTo("Test - Millrace");
        hands.click("Open Run");
        hands.text("past-run");
        hands.press(KeyEvent.VK_ESCAPE);
        designer.canvas().bounds("Move");
    }

    @Test
    void aDamagedHistoryIsNamedAndRunsGoOn(DesignerRobot designer) throws IOException {
        designer.write("home/history/history.db", "This is no database. ".repeat(100));
        designer.startWithTasks("\"Say\": {\"type\": \"log-message\", \"settings\": {\"message\": \"Hi\"}}");

        designer.hands().tab("bottom-tabs", "History");

        eventually(() -> assertThat(designer.hands().text("history-fault")).contains("history.db is damaged"));
        assertThat(designer.runUntil("Succeeded")).contains("Hi");
    }

    /** The history keeps times to the microsecond, which can change the last digit of a speed. */
    private static List<String> withoutFigures(List<String> rows) {
        return rows.stream()
                .map(row -> row.replaceAll("[\\d.,]+ (rows/)?s\\b", ""))
                .toList();
    }
}
