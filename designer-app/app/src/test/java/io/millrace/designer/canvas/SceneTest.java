package io.millrace.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SceneTest {
    private final Scene scene = new Scene();

    @BeforeEach
    void showTwoNodes() {
        scene.show(new Diagram(
                List.of(Diagrams.node("a", 40, 40), Diagrams.node("b", 40, 200)), Diagrams.edges("ab", "az")));
    }

    @Test
    void leavesOutAnEdgeToAMissingNode() {
        assertThat(scene.everything()).isEqualTo(new Selection(Set.of("a", "b"), Set.of("ab")));
    }

    @Test
    void keepsWhatRemainsOfTheSelection() {
        scene.select(scene.everything());

        scene.show(Diagrams.of("b"));

        assertThat(scene.selection()).isEqualTo(Selection.ofNode("b"));
    }

    @Test
    void findsItemsByPointAndByArea() {
        assertThat(scene.picker().itemAt(new Point(50, 50))).isEqualTo(Selection.ofNode("a"));
        assertThat(scene.picker().itemAt(new Point(154, 120))).isEqualTo(Selection.ofEdge("ab"));
        assertThat(scene.picker().itemAt(new Point(170, 120))).isEqualTo(Selection.NONE);
        assertThat(scene.picker().itemsIn(new Rectangle(0, 0, 300, 150), null)).isEqualTo(Selection.ofNode("a"));
    }

    @Test
    void putsHeldNodesBack() {
        Route resting = scene.route("ab");

        scene.hold(Map.of("b", new Point(400, 300)));
        assertThat(scene.route("ab").points()).endsWith(new Point(510, 300));

        scene.hold(Map.of());
        assertThat(scene.route("ab")).isEqualTo(resting);
        assertThat(scene.card("b").getLocation()).isEqualTo(new Point(40, 200));
    }

    @Test
    void namesOnlyWhatARunChanged() {
        Map<String, NodeStatus> running = Map.of("a", new NodeStatus(RunState.RUNNING, "", -1));
        scene.showRun(running, Map.of("ab", "1"));

        assertThat(scene.showRun(running, Map.of("ab", "2", "gone", "3"))).isEqualTo(Selection.ofEdge("ab"));
        assertThat(scene.showRun(Map.of(), Map.of())).isEqualTo(new Selection(Set.of("a"), Set.of("ab")));
    }
}
