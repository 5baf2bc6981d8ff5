package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.model.Variable;
import java.awt.event.KeyEvent;
import java.io.IOException;
import javax.swing.JButton;
import javax.swing.JList;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class EditorsIT {
    private static Typist start(DesignerRobot designer, String members) throws IOException {
        designer.write("package.json", """
                {"format": 1, "name": "Test", "variables": {"Count": {"type": "int", "value": 4}}, %s}""".formatted(members));
        designer.startOn("package.json");
        eventually(() -> assertThat(designer.title()).isEqualTo("Test - Millrace"));
        return new Typist(designer.hands());
    }

    private static Step task(PackageDefinition definition, String name) {
        return definition.find(StepPath.of(name)).orElseThrow();
    }

    @Test
    void anExpressionIsCompletedAndJudgedAsItIsTyped(DesignerRobot designer) throws IOException {
        Typist typist = start(designer, """
                "tasks": {"Stop": {"type": "fail", "settings": {"message": "no"}}}""");
        Hands hands = designer.hands();
        designer.openEditor("Stop", "Fail");
        hands.click("Set Error code by an expression");
        hands.awaitDialog("Expression for Error code");

        hands.fill("expression", "1 + nope + 2");
        typist.awaitText("expression-error", "(at character 5)");
        typist.awaitUnderlined("expression", "nope");

        hands.fill("expression", "10 * @cou");
        typist.complete("@[User::Count]");
        typist.awaitText("expression-value", "= 40");
        typist.awaitUnderlined("expression");
        hands.close("OK");
        hands.close("OK");

        assertThat(task(designer.save(), "Stop").expressions()).containsEntry("code", "10 * @[User::Count]");
    }

    @Test
    void aCompileErrorIsMarkedOnItsLineAndAClickLeadsThere(DesignerRobot designer) throws IOException {
        Typist typist = start(designer, """
                "tasks": {"Code": {"type": "script", "settings": {"script": [
                    "public class Main extends io.millrace.script.Script {",
                    "    public void run() {",
                    "        int n = false;",
                    "    }",
                    "}"]}}}""");
        Hands hands = designer.hands();
        designer.openEditor("Code", "Script Task");
        typist.awaitUnderlined("script", "int n = false;");

        JList<?> problems = hands.find(JList.class, "script-problems");
        hands.click(problems, () -> Hands.centre(problems.getCellBounds(0, 0)));
        JTextArea code = hands.find(JTextArea.class, "script");
        eventually(() -> assertThat(
                        Hands.read(() -> code.isFocusOwner() ? code.getLineOfOffset(code.getCaretPosition()) : -1))
                .isEqualTo(2));

        hands.press(KeyEvent.VK_SLASH);
        hands.press(KeyEvent.VK_SLASH);
        hands.awaitGone(problems);
        typist.awaitUnderlined("script");

        hands.press(KeyEvent.VK_ESCAPE);
        designer.answer("Discard your changes?", "Keep Editing");
        assertThat(hands.text("script")).contains("//int n");
    }

    @Test
    void rowsFollowTheirConditionAndANewVariableIsUndoneWithTheRest(DesignerRobot designer) throws IOException {
        Typist typist = start(designer, """
                "tasks": {"Pause": {"type": "wait"}}""");
        Hands hands = designer.hands();
        designer.openEditor("Pause", "Wait");
        JTextField duration = hands.find(JTextField.class, "duration");

        hands.choose("mode", "file");
        hands.awaitGone(duration);
        hands.choose("resultVariable", "New Variable...");
        hands.awaitDialog("New Variable");
        hands.fill("variable-name", "Count");
        hands.click("OK");
        typist.awaitText("variable-error", "already");
        hands.fill("variable-name", "Found");
        hands.close("OK");
        hands.close("OK");

        PackageDefinition edited = designer.save();
        assertThat(edited.root().variables()).extracting(Variable::name).containsExactly("Count", "Found");
        assertThat(task(edited, "Pause").settings().get("resultVariable")).isEqualTo(new Json.Text("User::Found"));

        hands.click("Undo");
        PackageDefinition undone = designer.save();
        assertThat(undone.root().variables()).hasSize(1);
        assertThat(task(undone, "Pause").settings()).isEqualTo(Json.Members.EMPTY);
    }

    @Test
    void anOptionIsCheckedSavedAndUndone(DesignerRobot designer) throws IOException {
        Typist typist = start(designer, """
                "tasks": {"Load": {"type": "data-flow"}}""");
        Hands hands = designer.hands();
        designer.canvas().select("Load");
        hands.find(JButton.class, "the data flow's page", shown -> "Open Data Flow".equals(shown.getText()));

        hands.fill("timeLimit", "10");
        typist.awaitText("timeLimit-errors", "Give it a unit");
        hands.fill("timeLimit", "10 min");
        assertThat(task(designer.save(), "Load").options().get("timeLimit")).isEqualTo(new Json.Text("10 min"));

        hands.click("Undo");
        eventually(() -> assertThat(hands.text("timeLimit")).isEmpty());
        assertThat(task(designer.save(), "Load").options()).isEqualTo(Json.Members.EMPTY);
    }

    @Test
    void aPastedSecretIsNeitherKeptNorRepeated(DesignerRobot designer) throws IOException {
        Typist typist = start(designer, """
                "tasks": {"Dump": {"type": "execute-process", "settings": {"program": "dump"}}}""");
        Hands hands = designer.hands();
        designer.openEditor("Dump", "Execute Process");
        hands.tab("editor-tabs", "Input");
        hands.click("Add row");
        hands.typeInCell("environment", "PASSWORD");

        hands.clickCell("environment", 0, 3);
        hands.typeInCell("environment", "hunter2");
        typist.awaitText("environment-errors", "never holds a secret");
        assertThat(hands.text("environment-errors")).doesNotContain("hunter2");
        hands.close("OK");
        designer.save();

        assertThat(designer.file("package.json")).content().contains("PASSWORD").doesNotContain("hunter2");
    }
}
