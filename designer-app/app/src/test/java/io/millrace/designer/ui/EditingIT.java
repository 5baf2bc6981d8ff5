package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.workspace.Preferences;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class EditingIT {
    @Test
    void movingRenamingAndDeletingAreUndoneAndRedone(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.startWithTasks("""
                "A": {"type": "data-flow"}, "B": {"type": "data-flow", "after": ["A"]}""");
        CanvasRobot canvas = designer.canvas();
        Rectangle before = canvas.bounds("B");

        canvas.move("B", 200, 100);
        eventually(() -> assertThat(canvas.bounds("B").x).isCloseTo(before.x + 200, within(10)));
        canvas.rename("A", "<html><b>x");
        canvas.select("B");
        PackageDefinition renamed = designer.save();
        assertThat(linksOf(renamed, "B")).containsExactly(new Constraint("<html><b>x", Constraint.On.SUCCESS));

        hands.press(KeyEvent.VK_DELETE);
        eventually(() -> assertThat(designer.title()).contains("*"));
        assertThat(designer.save().root().children()).extracting(Step::name).containsExactly("<html><b>x");

        for (int edit = 0; edit < 3; edit++) {
            hands.shortcut(KeyEvent.VK_Z);
        }
        eventually(() -> assertThat(canvas.bounds("B")).isEqualTo(before));
        assertThat(linksOf(designer.save(), "B")).containsExactly(new Constraint("A", Constraint.On.SUCCESS));

        hands.click("Redo");
        hands.shortcut(KeyEvent.VK_Y);
        canvas.bounds("<html><b>x");
        assertThat(designer.save()).isEqualTo(renamed);
    }

    @Test
    void constraintsDecideWhichTasksRunAndCannotCloseACycle(DesignerRobot designer) throws IOException {
        TestPlugins.installFor(designer);
        designer.install(DesignerRobot.exampleJar("hello-world"));
        designer.startWithTasks("""
                "Try": {"type": "throwing"}, "Next": {"type": "hello-world"},
                "Mend": {"type": "hello-world", "after": ["Try"]}, "Tidy": {"type": "hello-world", "after": ["Try"]}""");
        CanvasRobot canvas = designer.canvas();

        canvas.pickOnArrow("Try", "success", "Mend", "Failure");
        canvas.pickOnArrow("Try", "success", "Tidy", "Completion");
        canvas.connect("Try", "Next");
        canvas.connect("Next", "Try");

        assertThat(designer.hands().text("notice")).contains("would close a cycle");
        PackageDefinition saved = designer.save();
        assertThat(linksOf(saved, "Try")).isEmpty();
        assertThat(linksOf(saved, "Next")).containsExactly(new Constraint("Try", Constraint.On.SUCCESS));
        assertThat(linksOf(saved, "Mend")).containsExactly(new Constraint("Try", Constraint.On.FAILURE));
        assertThat(linksOf(saved, "Tidy")).containsExactly(new Constraint("Try", Constraint.On.COMPLETION));
        designer.hands().click("Run");
        eventually(() -> assertThat(designer.hands().text("status")).matches("(Succeeded|Failed) .*"));
        assertThat(designer.hands().rows("results"))
                .anyMatch(row -> row.startsWith("Mend"))
                .anyMatch(row -> row.startsWith("Tidy"))
                .noneMatch(row -> row.startsWith("Next"));
    }

    @Test
    void thePropertiesPanelRenamesAStepAndAnOutputWithoutLosingAPath(DesignerRobot designer) throws IOException {
        Hands hands = designer.hands();
        designer.startWithTasks("""
                "Flow": {"type": "data-flow", "components": {
                  "Route": {"type": "conditional-split"},
                  "Write": {"type": "flat-file-destination", "from": {"component": "Route", "output": "Default"}}}}""");
        designer.openDataFlow("Flow").select("Route");

        hands.fill("step-name", "Sort");
        hands.fill("otherwise", "Rest");

        eventually(() -> assertThat(designer.save()
                        .find(StepPath.of("Flow", "Write"))
                        .orElseThrow()
                        .links())
                .containsExactly(new DataPath("Sort", "Rest")));
        hands.shortcut(KeyEvent.VK_Z);
        eventually(() -> assertThat(hands.text("otherwise")).isEqualTo("Default"));
        assertThat(hands.text("step-name")).isEqualTo("Sort");
    }

    @Test
    void theToolboxIsFilteredAndItsItemsAreHidden(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.start();
        hands.tab("flow-tabs", "Data Flow");

        hands.fill("toolbox-filter", "FLAT");
        assertThat(designer.toolbox())
                .containsExactly("SOURCES", "Flat File Source", "DESTINATIONS", "Flat File Destination");

        hands.click("Choose Items...");
        hands.awaitDialog("Choose Items");
        hands.clickCell("items", hands.rows("items").indexOf("true | Flat File Source | Source | Built in"), 0);
        hands.close("OK");

        eventually(() -> assertThat(designer.toolbox()).containsExactly("DESTINATIONS", "Flat File Destination"));
        eventually(
                () -> assertThat(new Preferences(designer.home()).hiddenItems()).containsExactly("flat-file-source"));
    }

    @Test
    void stopEndsARunAndWhatFollowsNeverStarts(DesignerRobot designer) throws IOException {
        TestPlugins.installFor(designer);
        designer.startWithTasks("""
                "Wait": {"type": "waiting"}, "Later": {"type": "throwing", "after": ["Wait"]}""");

        designer.runUntil("Running");
        eventually(() -> assertThat(designer.hands().rows("results")).contains("Waiting for Stop"));
        designer.hands().click("Stop");

        designer.awaitStatus("Stopped");
        assertThat(designer.hands().rows("results")).noneMatch(row -> row.startsWith("Later"));
    }

    private static List<Link> linksOf(PackageDefinition definition, String task) {
        return definition.find(StepPath.of(task)).orElseThrow().links();
    }
}
