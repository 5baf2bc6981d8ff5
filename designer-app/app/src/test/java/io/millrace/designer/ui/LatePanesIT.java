package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.event.KeyEvent;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Checks the panes that are built only when they first show. */
@ExtendWith(DesignerExtension.class)
class LatePanesIT {
    @Test
    void aPaneShowsWhatHappenedBeforeItWasBuilt(DesignerRobot designer) throws IOException {
        UiDriver ui = designer.ui();
        ProjectRobot project = new ProjectRobot(ui);
        designer.startWith("""
                {"format": 1, "name": "Test", "parameters": {"day": {"default": "Monday"}},
                 "variables": {"count": {"type": "int"}},
                 "tasks": {"Say": {"type": "log-message", "settings": {"message": "Hello"}}}}""");
        designer.runUntil("Succeeded");

        ui.tab("bottom-tabs", "History");
        eventually(() -> assertThat(ui.rows("history")).hasSize(1));
        assertThat(ui.choices("history-scope")).contains("This package");
        project.show("Variables");
        project.awaitVariables("count");
        project.show("Parameters");
        assertThat(ui.rows("package-parameters")).singleElement().asString().contains("day", "Monday");
    }

    @Test
    void theSearchAddsATaskFromTheWelcomeScreen(DesignerRobot designer) {
        UiDriver ui = designer.ui();
        designer.startAtWelcome();

        ui.fill("palette", "Log Message");
        ui.press(KeyEvent.VK_ENTER);

        eventually(() -> assertThat(ui.text("step-name")).isEqualTo("Log Message"));
        assertThat(designer.toolbox()).contains("Data Flow");
        designer.canvas().select("Log Message");
    }
}
