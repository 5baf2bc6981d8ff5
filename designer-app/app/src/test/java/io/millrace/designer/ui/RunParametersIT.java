package io.millrace.designer.ui;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.swing.JPasswordField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DesignerExtension.class)
class RunParametersIT {
    private static final String PACKAGE = """
            {"format": 1, "name": "Test",
             "parameters": {
               "day": {"type": "date"},
               "region": {"required": true, "default": "north", "description": "Whose orders to load."},
               "full": {"type": "boolean"},
               "inbox": {"type": "path"},
               "token": {"sensitive": true},
               "settled": {"default": "never asked"}},
             "tasks": {"Say": {"type": "log-message", "expressions": {"message":
               "CONCAT(@[$Package::day], \\" \\", @[$Package::region], \\" \\", @[$Package::full] ? 1 : 0)"}},
               "Check": {"type": "log-message", "settings": {"message": "Checked"}, "expressions": {"level":
                 "LEN(@[$Package::token]) == 9 ? \\"warning\\" : \\"error\\""}}}}""";

    @Test
    void runAsksAndRemembersAllButTheSecret(DesignerRobot designer) throws IOException {
        designer.startWith(PACKAGE);
        Hands hands = designer.hands();
        ask(hands);
        assertThat(hands.text("value-region")).isEqualTo("north");
        assertThat(Hands.read(
                        () -> Inspection.unnamed(Stream.of(designer.window().getOwnedWindows())
                                .filter(Window::isShowing)
                                .findFirst()
                                .orElseThrow())))
                .isEmpty();
        hands.fill("value-day", "2026-02-30");
        hands.click("Run");
        assertThat(hands.text("problem-day")).contains("2026-02-30");
        assertThat(hands.text("problem-token")).isEqualTo("Enter a value.");

        hands.fill("value-day", "2026-02-28");
        hands.fill("value-inbox", "in");
        hands.click("value-full");
        hands.fill(hands.find(JPasswordField.class, "value-token"), "swordfish");
        hands.close("Run");

        designer.awaitStatus("Succeeded");
        assertThat(hands.rows("results")).anyMatch(row -> row.contains("2026-02-28 north 1"));
        assertThat(designer.title()).doesNotContain("*");
        hands.menu("File", "Exit");
        hands.awaitGone(designer.window());
        try (Stream<Path> files = Files.walk(designer.file(""))) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("swordfish"));
        }

        designer.startWith(PACKAGE);
        ask(hands);
        assertThat(hands.text("value-day")).isEqualTo("2026-02-28");
        assertThat(hands.text("value-token")).isEmpty();
        hands.close("Cancel");
        assertThat(hands.rows("results")).isEmpty();
    }

    private static void ask(Hands hands) {
        hands.click("Run");
        hands.awaitDialog("Run with Parameters");
    }
}
