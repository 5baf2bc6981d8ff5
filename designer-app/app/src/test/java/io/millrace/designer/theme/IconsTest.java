package io.millrace.designer.theme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class IconsTest {
    private static final int SIZE = 24;
    private static final String SQUARE = "<rect width='24' height='24' fill='red'/>";

    @BeforeEach
    void applyLightTheme() throws Exception {
        SwingUtilities.invokeAndWait(Theme.LIGHT::apply);
    }

    static List<Path> iconFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("millrace.root"), "icons"))) {
            return files.filter(file -> file.toString().endsWith(".svg"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("iconFiles")
    void everyIconKeepsToTheStyleAndPaintsInItsTone(Path file) throws IOException {
        Icon icon = Icons.of(file.getFileName().toString().replace(".svg", ""), SIZE, Tone.SOURCE);

        assertThat(Files.readAllLines(file).get(0))
                .isEqualTo(Files.readAllLines(file.resolveSibling("plus.svg")).get(0));
        assertThat(solidColours(icon, null)).containsExactly(Tone.SOURCE.color().getRGB());
    }

    @Test
    void refusesAnUnknownName() {
        assertThatThrownBy(() -> Icons.of("nonesuch", SIZE, Tone.TEXT)).hasMessage("There is no icon named 'nonesuch'");
    }

    @Test
    void followsAThemeSwitch() throws Exception {
        Icon icon = Icons.ofSvg(svg(SQUARE), SIZE, Tone.TEXT);
        Set<Integer> light = solidColours(icon, null);

        SwingUtilities.invokeAndWait(Theme.DARK::apply);

        assertThat(solidColours(icon, null))
                .containsExactly(Tone.TEXT.color().getRGB())
                .isNotEqualTo(light);
    }

    @Test
    void turnsGreyOnADisabledButton() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            JButton button = new JButton(Icons.of("stop", SIZE, Tone.FAILURE));
            button.setEnabled(false);

            assertThat(solidColours(button.getDisabledIcon(), button))
                    .containsExactly(UIManager.getColor("Icon.disabledColor").getRGB());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "not XML", "<svg", "<html/>"})
    void replacesABrokenPluginIcon(String text) {
        assertThat(pixels(Icons.ofSvg(text.getBytes(UTF_8), SIZE, Tone.TASK), null))
                .isEqualTo(pixels(Icons.of("plugin", SIZE, Tone.TASK), null));
    }

    @Test
    void loadsNoLinkedImage(@TempDir Path folder) throws IOException {
        Path image = folder.resolve("black.png");
        ImageIO.write(new BufferedImage(SIZE, SIZE, BufferedImage.TYPE_INT_RGB), "png", image.toFile());

        Icon icon = Icons.ofSvg(svg("<image width='24' height='24' href='" + image.toUri() + "'/>"), SIZE, Tone.TASK);

        assertThat(solidColours(icon, null)).doesNotContain(Color.BLACK.getRGB());
    }

    @Test
    void loadsNoExternalEntity(@TempDir Path folder) throws IOException {
        Path square = Files.writeString(folder.resolve("square.xml"), SQUARE);
        String text = "<!DOCTYPE svg [<!ENTITY square SYSTEM '" + square.toUri() + "'>]>"
                + new String(svg("&square;"), UTF_8);

        assertThat(pixels(Icons.ofSvg(text.getBytes(UTF_8), SIZE, Tone.TASK), null))
                .contains(0);
    }

    private static byte[] svg(String content) {
        return ("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>" + content + "</svg>").getBytes(UTF_8);
    }

    private static Set<Integer> solidColours(Icon icon, Component owner) {
        return IntStream.of(pixels(icon, owner))
                .filter(pixel -> pixel >>> 24 == 0xff)
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Paints enlarged, so that even a thin stroke covers some pixels wholly. */
    private static int[] pixels(Icon icon, Component owner) {
        int side = 4 * SIZE;
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = image.createGraphics();
        g.scale(4, 4);
        icon.paintIcon(owner, g, 0, 0);
        g.dispose();
        return image.getRGB(0, 0, side, side, null, 0, side);
    }
}
