package io.millrace.designer.widget;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.designer.workspace.EventThreadExtension;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EventThreadExtension.class)
class LazyPaneTest {
    private final List<String> built = new ArrayList<>();

    @Test
    void aTabIsBuiltOnceWhenItFirstShows() {
        JTabbedPane tabs = new JTabbedPane();
        List.of("first", "second", "third").forEach(name -> tabs.addTab(name, pane(name)));
        assertThat(built).isEmpty();

        tabs.addNotify();
        assertThat(built).containsExactly("first");

        List.of(2, 0, 2).forEach(tabs::setSelectedIndex);
        assertThat(built).containsExactly("first", "third");
    }

    @Test
    void aPaneInAHiddenAreaWaitsUntilItIsAskedForOrTheAreaShows() {
        LazyPane<JLabel> asked = pane("asked");
        LazyPane<JLabel> waiting = pane("waiting");
        JPanel area = new JPanel();
        area.add(asked);
        area.add(waiting);
        area.setVisible(false);
        area.addNotify();

        JLabel content = asked.content();
        assertThat(asked.ifBuilt()).contains(content);
        assertThat(waiting.ifBuilt()).isEmpty();

        area.setVisible(true);
        assertThat(built).containsExactly("asked", "waiting");
        assertThat(waiting.content().isShowing()).isTrue();
    }

    private LazyPane<JLabel> pane(String name) {
        return new LazyPane<>(() -> {
            built.add(name);
            return new JLabel(name);
        });
    }
}
