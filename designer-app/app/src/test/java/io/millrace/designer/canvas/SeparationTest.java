package io.millrace.designer.canvas;

import static io.millrace.designer.canvas.Diagrams.box;
import static io.millrace.designer.canvas.Diagrams.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeparationTest {
    private static Map<String, Point> separate(List<Edge> edges, Node... nodes) {
        return Separation.of(new Diagram(List.of(nodes), edges));
    }

    @Test
    void pushesEachNeighbourTheShorterWayAndLeavesTheRest() {
        assertThat(separate(
                        List.of(),
                        box("a", 40, 40),
                        node("b", 40, 160),
                        node("c", 300, 20),
                        node("d", 900, 40),
                        node("e", 910, 50)))
                .isEqualTo(Map.of("b", new Point(40, 210), "c", new Point(360, 20)));
    }

    @Test
    void keepsAChainInOrderUnderATallContainer() {
        assertThat(separate(
                        Diagrams.edges("ab", "bc"),
                        box("a", 0, 0),
                        node("x", 0, 600).withParent("a"),
                        node("b", 0, 120),
                        node("c", 0, 240)))
                .isEqualTo(Map.of("b", new Point(0, 770), "c", new Point(0, 870)));
    }

    @Test
    void clearsWhatAnInnerPushMadeAContainerReach() {
        assertThat(separate(
                        List.of(),
                        box("a", 0, 0),
                        box("b", 0, 0).withParent("a"),
                        node("c", 0, 100).withParent("a"),
                        node("d", 0, 260)))
                .isEqualTo(Map.of("c", new Point(0, 170), "d", new Point(0, 340)));
    }

    @Property(seed = "1", tries = 500)
    void clearsEveryContainerInOneGo(@ForAll long seed) {
        Diagram diagram = Diagrams.nested(seed);

        Map<String, Point> pushes = Separation.of(diagram);

        Diagram after = Diagrams.moved(diagram, pushes);
        assertThat(Separation.of(after)).isEmpty();
        assertApart(after, Node::isExpanded);
        pushes.forEach((id, to) -> {
            Point push = Grid.relative(to, new Nesting(diagram).node(id).position());
            assertThat(Math.min(push.x, push.y)).isZero();
            assertThat(Math.max(push.x, push.y)).isPositive();
        });
    }

    @Property(seed = "1", tries = 300)
    void findsNothingToDoInAnArrangedDiagram(@ForAll long seed) {
        Diagram diagram = Diagrams.nested(seed);

        Diagram arranged = Diagrams.moved(diagram, Arrangement.of(diagram));

        assertThat(Separation.of(arranged)).isEmpty();
        assertApart(arranged, node -> true);
    }

    private static void assertApart(Diagram diagram, Predicate<Node> checked) {
        Nesting nesting = new Nesting(diagram);
        Map<String, Rectangle> bounds = nesting.measure((parent, siblings) -> Map.of());
        diagram.nodes().stream()
                .filter(checked)
                .forEach(node -> assertThat(nesting.childrenOf(node.parent()))
                        .filteredOn(other -> bounds.get(other.id()).intersects(bounds.get(node.id())))
                        .containsExactly(node));
    }
}
