package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.designer.editor.ConstraintDialog;
import io.millrace.designer.editor.EditorDialog;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The dialogs of connections and constraints, each opened on a workspace that the test can read. */
@ExtendWith(DesignerExtension.class)
class DialogsIT {
    private static Workspace workspace(DesignerRobot designer) {
        designer.start();
        PluginCatalog catalog = new PluginWatcher(designer.home()).load(null);
        return Hands.read(() -> new Workspace(designer.home(), designer.file("."), catalog));
    }

    @Test
    void aNewConnectionIsTestedInPlaceAndAddedOnlyOnOk(DesignerRobot designer) throws IOException {
        Workspace workspace = workspace(designer);
        Hands hands = designer.hands();
        Typist typist = new Typist(hands);
        designer.write("in.csv", "");
        SwingUtilities.invokeLater(() -> EditorDialog.create(
                designer.window(), workspace, StepPath.PACKAGE.connection("File"), Step.of("File", "file")));
        hands.awaitDialog("File Editor");

        hands.fill("connection-name", "Input");
        hands.fill("path", "gone.csv");
        hands.click("Test");
        typist.awaitText("test-result", "gone.csv");
        assertThat(hands.text("test-result")).doesNotContain("Found");
        hands.fill("path", "in.csv");
        hands.click("Test");
        typist.awaitText("test-result", "Found the file");
        assertThat(Hands.read(workspace::canUndo)).isFalse();
        hands.close("OK");

        assertThat(Hands.read(workspace::definition).connections()).containsOnlyKeys("Input");
    }

    @Test
    void aConstraintInALoopReadsThePassNumber(DesignerRobot designer) {
        Workspace workspace = workspace(designer);
        Hands hands = designer.hands();
        Step last = Step.of("C", "data-flow")
                .withLinks(List.of(
                        new Constraint("A", Constraint.On.SUCCESS), new Constraint("B", Constraint.On.SUCCESS)));
        Step loop = Step.of("Loop", "for-loop")
                .withChildren(List.of(Step.of("A", "data-flow"), Step.of("B", "data-flow"), last));
        StepPath path = StepPath.of("Loop", "C");
        SwingUtilities.invokeLater(() -> {
            workspace.editStep(StepPath.PACKAGE, root -> root.plusChild(loop));
            ConstraintDialog.open(designer.window(), workspace, path, "B");
        });
        hands.awaitDialog("Precedence Constraint Editor");

        hands.click("failure");
        hands.fill("when", "@[System::PassNumber] == 1");
        eventually(() -> assertThat(hands.text("expression-value")).startsWith("= TRUE"));
        hands.click("either");
        hands.click("any");
        hands.close("OK");

        Step edited = Hands.read(workspace::definition).find(path).orElseThrow();
        assertThat(edited.links())
                .containsExactly(
                        new Constraint("A", Constraint.On.SUCCESS),
                        new Constraint("B", Constraint.On.FAILURE, "@[System::PassNumber] == 1", true));
        assertThat(edited.waitsForAny()).isTrue();
    }
}
