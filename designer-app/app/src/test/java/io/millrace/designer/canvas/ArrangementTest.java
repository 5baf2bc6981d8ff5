package io.millrace.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArrangementTest {
    @Test
    void centresAParentOverItsChildren() {
        Map<String, Point> at = Arrangement.of(Diagrams.of("dcba", "ab", "bc", "bd"));

        assertThat(at.get("a").x).isEqualTo(at.get("b").x).isEqualTo((at.get("c").x + at.get("d").x) / 2);
        assertThat(List.of(at.get("a").y, at.get("b").y, at.get("c").y, at.get("d").y))
                .containsExactly(40, 160, 280, 280);
    }

    @Test
    void putsAJoinUnderItsLowestParent() {
        Map<String, Point> at = Arrangement.of(Diagrams.of("abc", "ac", "ab", "bc"));

        assertThat(at.get("c").y).isGreaterThan(at.get("b").y);
    }

    @Test
    void entersACycleWhereAnEdgeLeadsIntoIt() {
        Map<String, Point> at = Arrangement.of(Diagrams.of("cba", "ab", "bc", "cb"));

        assertThat(List.of(at.get("a").y, at.get("b").y, at.get("c").y)).containsExactly(40, 160, 280);
    }

    @Test
    void ignoresAnEdgeToAMissingNode() {
        assertThat(Arrangement.of(Diagrams.of("a", "az"))).isEqualTo(Map.of("a", new Point(40, 40)));
    }

    @Property(seed = "1", tries = 300)
    void placesEveryNodeOnTheGridAndApart(@ForAll long seed) {
        Diagram diagram = Diagrams.random(seed);

        Map<String, Point> at = Arrangement.of(diagram);

        assertThat(at).hasSameSizeAs(diagram.nodes());
        for (Point position : at.values()) {
            assertThat(List.of(position.x, position.y))
                    .allMatch(value -> value >= Grid.MARGIN && value % Grid.STEP == 0);
            assertThat(at.values())
                    .filteredOn(other -> Grid.cardAt(other).intersects(Grid.cardAt(position)))
                    .hasSize(1);
        }
    }
}
