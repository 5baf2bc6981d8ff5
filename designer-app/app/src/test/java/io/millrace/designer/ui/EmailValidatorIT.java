package io.millrace.designer.ui;

import static io.millrace.designer.ui.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class EmailValidatorIT {
    private static final String ADDRESSES = """
            testmailwrong
            testmail@test.com
            invalid@invalid
            valid@gmail.com
            valid_123@yahoo.co.in
            123@123@123@1123#456~xud.com
            """;

    @Test
    void aFlowBuiltOnAnEmptyCanvasSortsTheAddresses(DesignerRobot designer) throws IOException {
        designer.write("Source.txt", ADDRESSES);
        Files.copy(DesignerRobot.exampleJar("email-validator"), designer.file("email.jar"));
        designer.start();
        installValidator(designer);
        designer.canvas().drop("Data Flow", 300, 120);
        CanvasRobot flow = designer.openDataFlow("Data Flow");

        flow.drop("Flat File Source", 400, 60);
        setUpSource(designer);
        flow.drop("Email Validator", 400, 160);
        flow.connect("Flat File Source", "Email Validator");
        setUpValidator(designer);
        flow.drop("Conditional Split", 400, 260);
        flow.connect("Email Validator", "Conditional Split");
        setUpSplit(designer);
        flow.drop("Flat File Destination", 220, 400);
        setUpDestination(designer, "Flat File Destination", "Success", "ValidEmail.txt");
        flow.drop("Flat File Destination", 580, 400);
        setUpDestination(designer, "Flat File Destination 2", "Failure", "InvalidEmail.txt");
        designer.runUntil("Succeeded");

        assertThat(designer.file("ValidEmail.txt"))
                .hasContent("testmail@test.com\nvalid@gmail.com\nvalid_123@yahoo.co.in\n");
        assertThat(designer.file("InvalidEmail.txt"))
                .hasContent("testmailwrong\ninvalid@invalid\n123@123@123@1123#456~xud.com\n");
    }

    private static void installValidator(DesignerRobot designer) {
        Hands hands = designer.hands();
        hands.click("Choose Items...");
        hands.awaitDialog("Choose Items");
        hands.click("Install JAR...");
        designer.chooseFile("Install a Plugin", "email.jar");
        assertThat(hands.text("install-outcome")).isEqualTo("Installed Email Validator.");
        eventually(
                () -> assertThat(hands.rows("items")).contains("true | Email Validator | Transformation | email.jar"));
        hands.close("OK");
    }

    private static void setUpSource(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Flat File Source", "Flat File Source");
        hands.click("header");
        hands.fill("path", "Source.txt");
        eventually(() -> assertThat(hands.rows("columns")).containsExactly("Column0 | text"));
        eventually(() ->
                assertThat(hands.rows("preview")).isEqualTo(ADDRESSES.lines().toList()));
        hands.close("OK");
    }

    private static void setUpValidator(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Email Validator", "Email Validator");
        hands.tab("editor-tabs", "Custom Properties");
        hands.tab("editor-tabs", "Input Columns");
        hands.clickCell("columns", 0, 0);
        hands.tab("editor-tabs", "Input and Output Properties");
        eventually(() -> assertThat(hands.rows("inputs-and-outputs")).contains("IsValidEmail_Column0 | boolean | new"));
        hands.close("OK");
    }

    private static void setUpSplit(DesignerRobot designer) {
        Hands hands = designer.hands();
        designer.openEditor("Conditional Split", "Conditional Split");
        addOutput(hands, 0, "Success", "[IsValidEmail_Column0] == TRUE");
        addOutput(hands, 1, "Failure", "[IsValidEmail_Column0] == FALSE");
        hands.close("OK");
    }

    private static void addOutput(Hands hands, int row, String name, String condition) {
        hands.click("Add row");
        hands.typeInCell("outputs", name);
        hands.clickCell("outputs", row, 1);
        hands.typeInCell("outputs", condition);
    }

    private static void setUpDestination(DesignerRobot designer, String name, String output, String file) {
        Hands hands = designer.hands();
        designer.canvas().connect("Conditional Split", name);
        hands.click(output);
        designer.openEditor(name, "Flat File Destination");
        hands.fill("path", file);
        hands.click("header");
        hands.clickCell("columns", 0, 0);
        hands.close("OK");
    }
}
