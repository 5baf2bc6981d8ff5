package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.theme.Tone;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.JTextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tests searching by synonyms, typing in drop-downs, and what an editor shows before it is used. */
@ExtendWith(DesignerExtension.class)
class FindingAndChoosingIT {
    private static void type(UiDriver ui, String lettersAndSpaces) {
        lettersAndSpaces.toUpperCase(Locale.ROOT).chars().forEach(ui::press);
    }

    private static void awaitOpenList(UiDriver ui) {
        ui.find(JComboBox.class, "an open drop-down", box -> box.isPopupVisible());
    }

    private static void openEditorAfterSource(DesignerRobot designer, String component, String kind)
            throws IOException {
        designer.write("in.csv", "city,code,country name\na,b,c\n");
        designer.startWithTasks("""
                "Flow": {"type": "data-flow", "components": {
                  "Read": {"type": "flat-file-source", "settings": {"path": "in.csv",
                    "columns": [{"name": "city"}, {"name": "code"}, {"name": "country name"}]}},
                  "Step": {"from": "Read", %s}}}""".formatted(component));
        designer.openDataFlow("Flow");
        designer.openEditor("Step", kind);
    }

    @Test
    void theToolboxAndThePaletteKnowSynonymsAndSayWhenNothingMatches(DesignerRobot designer) {
        UiDriver ui = designer.ui();
        designer.start();
        ui.fill("toolbox-filter", "trim");
        assertThat(ui.text("toolbox-empty")).isEqualTo("Nothing here matches \"trim\". Clean is on the Data Flow tab.");

        ui.tab("flow-tabs", "Data Flow");
        Map.of("fill", "Clean", "unique", "Remove Duplicates", "formula", "Derived Column", "lookup", "Lookup")
                .forEach((typed, best) -> {
                    ui.fill("toolbox-filter", typed);
                    assertThat(designer.toolbox()).startsWith("TRANSFORMATIONS", best);
                });
        ui.fill("toolbox-filter", "zzz");
        assertThat(ui.text("toolbox-empty")).endsWith("Try another word.");

        ui.fill("palette", "dedupe");
        JList<?> matches = ui.find(JList.class, "palette-matches");
        assertThat(UiDriver.read(() -> DesignerRobot.itemsOf(matches)).get(0)).startsWith("Remove Duplicates");
        ui.fill("palette", "Foreach Loop");
        assertThat(UiDriver.read(() -> DesignerRobot.itemsOf(matches)).get(0)).startsWith("Foreach File");
    }

    @Test
    void typingInACellsOpenListSelectsAndEnterLeavesTheDialogOpen(DesignerRobot designer) throws IOException {
        openEditorAfterSource(
                designer, "\"type\": \"sort\", \"settings\": {\"keys\": [{\"column\": \"city\"}]}", "Sort");
        UiDriver ui = designer.ui();

        ui.clickCell("keys", 0, 0);
        awaitOpenList(ui);
        type(ui, "country n");
        ui.press(KeyEvent.VK_ENTER);
        ui.clickCell("keys", 0, 2);
        awaitOpenList(ui);
        type(ui, "ignore c");
        ui.press(KeyEvent.VK_ENTER);

        eventually(() -> assertThat(ui.rows("keys")).containsExactly("country name | false | ignore-case | false"));
        ui.close("OK");
    }

    @Test
    void typingInAnEditableListCompletesTheItem(DesignerRobot designer) throws IOException {
        openEditorAfterSource(
                designer,
                "\"type\": \"data-conversion\", \"settings\": {\"columns\": [{\"column\": \"code\"}]}",
                "Data Conversion");
        UiDriver ui = designer.ui();

        ui.clickCell("columns", 0, 1);
        JComboBox<?> types = ui.find(JComboBox.class, "the cell's list", box -> box.isEditable());
        UiDriver.act(types::showPopup);
        awaitOpenList(ui);
        type(ui, "dec");
        ui.press(KeyEvent.VK_ENTER);

        eventually(() -> assertThat(ui.rows("columns").get(0)).startsWith("code | decimal(18,2)"));
        ui.close("OK");
    }

    @Test
    void typingInAFieldsOpenListSelects(DesignerRobot designer) throws IOException {
        openEditorAfterSource(designer, "\"type\": \"distinct\"", "Remove Duplicates");
        UiDriver ui = designer.ui();

        JComboBox<?> keep = ui.find(JComboBox.class, "keep");
        ui.click(keep, () -> UiDriver.centre(new Rectangle(keep.getSize())));
        awaitOpenList(ui);
        type(ui, "la");
        ui.press(KeyEvent.VK_ENTER);
        eventually(() -> assertThat(UiDriver.read(keep::isPopupVisible)).isFalse());
        ui.close("OK");

        Step saved = designer.save().find(StepPath.of("Flow", "Step")).orElseThrow();
        assertThat(saved.settings().values()).containsEntry("keep", new Json.Text("last"));
    }

    @Test
    void anEditorAsksInGreyAndKeepsRedForMistakes(DesignerRobot designer) throws IOException {
        openEditorAfterSource(designer, "\"type\": \"clean\"", "Clean");
        UiDriver ui = designer.ui();
        ui.tab("editor-tabs", "Split");
        ui.click("Add row");
        JTextArea errors = ui.find(JTextArea.class, "splits-errors");
        assertThat(UiDriver.read(errors::getForeground)).isEqualTo(Tone.MUTED.color());

        ui.clickCell("splits", 0, 0);
        awaitOpenList(ui);
        type(ui, "ci");
        ui.press(KeyEvent.VK_ENTER);
        ui.clickCell("splits", 0, 1);
        type(ui, "x");
        ui.clickCell("splits", 0, 2);
        ui.typeInCell("splits", "one");

        assertThat(ui.rows("splits")).containsExactly("city | x | one");
        eventually(() -> assertThat(UiDriver.read(errors::getForeground)).isEqualTo(Tone.FAILURE.color()));
        ui.close("Cancel");
    }

    @Test
    void aNewEditorIsNotRedAndShowsFxOnlyInTheRowInUse(DesignerRobot designer) throws IOException {
        designer.startWithTasks("\"Stop\": {\"type\": \"fail\"}");
        UiDriver ui = designer.ui();
        designer.openEditor("Stop", "Fail");
        JButton fx = ui.find(JButton.class, "Set Error code by an expression");
        assertThat(UiDriver.read(ui.find(JTextArea.class, "message-errors")::getForeground))
                .isEqualTo(Tone.MUTED.color());

        ui.fill("message", "no");
        eventually(() -> assertThat(UiDriver.read(() -> drawsIcon(fx))).isFalse());
        ui.fill("code", "7");
        eventually(() -> assertThat(UiDriver.read(() -> drawsIcon(fx))).isTrue());
        ui.close("OK");
    }

    private static boolean drawsIcon(JButton button) {
        BufferedImage image = new BufferedImage(32, 32, BufferedImage.TYPE_INT_ARGB);
        button.getIcon().paintIcon(button, image.getGraphics(), 0, 0);
        return IntStream.of(image.getRGB(0, 0, 32, 32, null, 0, 32)).anyMatch(pixel -> pixel != 0);
    }
}
