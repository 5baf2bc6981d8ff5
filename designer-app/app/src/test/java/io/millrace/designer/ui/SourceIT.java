package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javax.swing.JList;
import javax.swing.JTextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class SourceIT {
    private static final String TASKS = "\"A\": {\"type\": \"sequence\"}, \"B\": {\"type\": \"data-flow\"}";

    private static JTextArea showSource(Hands hands) {
        hands.tab("flow-tabs", "Source");
        return hands.find(JTextArea.class, "source");
    }

    /** Selects a piece of the text and types over it. */
    private static void type(Hands hands, String old, String text) {
        JTextArea source = hands.find(JTextArea.class, "source");
        Hands.read(() -> {
            int start = source.getText().indexOf(old);
            source.select(start, start + old.length());
            source.replaceSelection(text);
            return true;
        });
    }

    @Test
    void textAndCanvasFollowEachOtherAndSoDoesTheSelection(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.startWithTasks(TASKS);
        designer.canvas().rename("B", "Load");

        JTextArea source = showSource(hands);
        eventually(() -> assertThat(Hands.read(() -> source.getText().substring(source.getCaretPosition())))
                .startsWith("\"Load\""));
        type(hands, "\"A\"", "\"First\"");
        hands.tab("flow-tabs", "Control Flow");

        eventually(() -> assertThat(designer.canvas().selection().nodes()).containsExactly("First"));
        showSource(hands);
        hands.click("Undo");
        eventually(() -> assertThat(hands.text("source")).contains("\"A\"", "\"Load\""));
    }

    @Test
    void brokenTextIsMarkedAndOutlivesEditsOnTheCanvas(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.startWithTasks(TASKS);
        showSource(hands);
        type(hands, "\"Test\"", "\"Mine\" oops");
        JList<?> problems = hands.find(JList.class, "source-problems");
        assertThat(Hands.read(() -> DesignerRobot.itemsOf(problems)))
                .singleElement()
                .asString()
                .startsWith("Line 3: ");

        hands.tab("flow-tabs", "Control Flow");
        designer.canvas().rename("B", "Load");
        hands.menu("File", "Close");
        designer.answer("Discard the text?", "Keep Editing");
        showSource(hands);
        type(hands, " oops", "");
        eventually(() -> assertThat(hands.text("source-state")).contains("replaces those changes"));
        assertThat(designer.title()).startsWith("Test");

        hands.click("Apply Text");
        designer.awaitTabs("Mine *");
    }
}
