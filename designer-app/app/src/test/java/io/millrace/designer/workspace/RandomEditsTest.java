package io.millrace.designer.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.MillraceException;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepOrder;
import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import io.millrace.designer.flow.CanvasEditKinds;
import io.millrace.designer.project.DeclarationEditKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** To cover another kind of edit, add it to one of the lists that {@link #KINDS} joins. */
@ExtendWith(OnEventThread.class)
class RandomEditsTest {
    private static final List<EditKind> KINDS = Stream.of(CanvasEditKinds.ALL, DeclarationEditKinds.ALL)
            .flatMap(List::stream)
            .toList();
    private static final int SEEDS = 20;
    private static final int EDITS_A_SEED = 120;
    private static final String START = """
            {'format': 1, 'name': 'Random', 'connections': {'Shop': {'type': 'missing'}}, 'tasks': {
              'A': {'type': 'work', 'settings': {'connection': 'Shop', 'file': 'in.csv'}},
              'B': {'type': 'missing', 'after': ['A'], 'settings': {'kept': [1, {'whole': true}]}},
              'Box': {'type': 'sequence', 'after': ['B'], 'tasks': {'C': {'type': 'work'}, 'D': {'type': 'work', 'after': ['C']}}},
              'Flow': {'type': 'data-flow', 'components': {'In': {'type': 'read'}, 'Out': {'type': 'write', 'from': 'In'}}}}}""";

    private final Set<String> kindsMade = new HashSet<>();

    @Test
    void everyStateReopensEqualAndUndoingAllGivesTheFirstBytesBack(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("saved.json");
        for (int seed = 0; seed < SEEDS; seed++) {
            Workspace workspace = Desk.open(folder, START);
            PackageFile.write(file, workspace.definition());
            byte[] first = Files.readAllBytes(file);
            Dice dice = new Dice(new Random(seed));
            List<PackageDefinition> states = new ArrayList<>(List.of(workspace.definition()));
            while (states.size() <= EDITS_A_SEED) {
                EditKind kind = dice.among(KINDS);
                String step = "seed " + seed + ", edit " + states.size() + ": " + kind.name();
                if (changes(kind, workspace, dice, step)) {
                    states.add(workspace.definition());
                    PackageFile.write(file, workspace.definition());
                    assertThat(PackageFile.read(file).definition()).as(step).isEqualTo(workspace.definition());
                    assertArrowsAreSound(workspace.definition(), step);
                }
            }

            for (int i = EDITS_A_SEED - 1; i >= 0; i--) {
                workspace.undo();
                assertThat(workspace.definition())
                        .as("seed %d, undoing edit %d", seed, i + 1)
                        .isEqualTo(states.get(i));
            }
            assertThat(workspace.canUndo()).isFalse();
            assertThat(workspace.isDirty()).isFalse();
            PackageFile.write(file, workspace.definition());
            assertThat(file).hasBinaryContent(first);
            for (PackageDefinition state : states.subList(1, states.size())) {
                workspace.redo();
                assertThat(workspace.definition()).isEqualTo(state);
            }
        }
        assertThat(kindsMade).containsAll(KINDS.stream().map(EditKind::name).toList());
    }

    private boolean changes(EditKind kind, Workspace workspace, Dice dice, String step) {
        PackageDefinition before = workspace.definition();
        try {
            kind.edit().accept(workspace, dice);
        } catch (MillraceException refused) {
            assertThat(workspace.definition()).as("%s was refused", step).isEqualTo(before);
        }
        boolean changed = !workspace.definition().equals(before);
        if (changed) {
            kindsMade.add(kind.name());
        }
        return changed;
    }

    private static void assertArrowsAreSound(PackageDefinition definition, String step) {
        List<StepPath> broken = Dice.within(definition.root(), StepPath.PACKAGE)
                .filter(path -> {
                    Step parent = definition.find(path).orElseThrow();
                    return !StepOrder.of(parent.children()).cycle().isEmpty()
                            || parent.children().stream()
                                    .flatMap(child -> child.links().stream())
                                    .anyMatch(link -> parent.child(link.from()).isEmpty());
                })
                .toList();
        assertThat(broken)
                .as("%s: steps that hold a cycle or an arrow from nowhere", step)
                .isEmpty();
    }
}
