package io.millrace.designer.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScreensTest {
    private static final Rectangle MAIN = new Rectangle(0, 30, 1280, 690);
    private static final Rectangle LEFT = new Rectangle(-1920, 0, 1920, 1080);

    @Test
    void aWindowOnASecondScreenStaysThere() {
        Rectangle window = new Rectangle(-1800, 50, 1440, 900);

        assertThat(Screens.fit(window, List.of(MAIN, LEFT))).isEqualTo(window);
    }

    @Test
    void withoutThatScreenItMovesAndShrinks() {
        assertThat(Screens.fit(new Rectangle(-1800, 50, 1440, 900), List.of(MAIN)))
                .isEqualTo(MAIN);
    }

    @Test
    void oneThatHangsOverAnEdgeIsPushedIn() {
        assertThat(Screens.fit(new Rectangle(900, 0, 800, 600), List.of(LEFT, MAIN)))
                .isEqualTo(new Rectangle(480, 30, 800, 600));
    }
}
