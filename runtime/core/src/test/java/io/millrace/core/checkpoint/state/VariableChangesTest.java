package io.millrace.core.checkpoint.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.checkpoint.state.VariableChanges.VariableKey;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the combining of changes with a map that merges them one by one. */
class VariableChangesTest {
    @Test
    void combinesAsAMapWould() {
        Random random = new Random(22);
        VariableChanges changes = VariableChanges.NONE;
        Map<VariableKey, VariableChange> expected = new LinkedHashMap<>();
        long order = 0;
        for (int step = 0; step < 1_000; step++) {
            VariableChanges ofStep = VariableChanges.NONE;
            for (int writes = random.nextInt(4); writes > 0; writes--) {
                VariableKey variable = new VariableKey(random.nextInt(3), "v" + random.nextInt(3));
                VariableChange change =
                        new VariableChange(BigDecimal.valueOf(random.nextInt(9)), random.nextBoolean(), ++order);
                ofStep = ofStep.then(VariableChanges.of(variable, change));
                expected.merge(variable, change, VariableChange::then);
            }
            int depth = random.nextInt(12);
            changes = changes.then(ofStep).outside(depth);
            expected.keySet().removeIf(variable -> variable.depth() >= depth);
            assertThat(changes.all()).containsExactlyEntriesOf(expected);
            assertThat(changes.size()).isEqualTo(expected.size());
        }
    }
}
