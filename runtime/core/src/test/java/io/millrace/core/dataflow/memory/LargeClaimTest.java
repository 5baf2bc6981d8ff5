package io.millrace.core.dataflow.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.core.staging.FileLockOwner;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Tests how parallel data flows take turns with large values. */
@SuppressWarnings("try")
class LargeClaimTest {
    private static final long MEGABYTE = 1 << 20;

    private final MemoryBudget budget = new MemoryBudget(100 * MEGABYTE);
    private final LargeClaimQueue queue = new LargeClaimQueue(budget);

    private static final class Flow implements FileLockOwner {
        private final List<Flow> hosts;
        private final AtomicInteger checks = new AtomicInteger();
        private final LargeClaim claim;

        /** The flow is stopped as soon as it has had to wait, unless it is patient. */
        Flow(LargeClaimQueue queue, boolean isPatient, Flow... hosts) {
            this.hosts = List.of(hosts);
            this.claim = new LargeClaim(queue, this, () -> !isPatient && checks.incrementAndGet() > 1);
        }

        @Override
        public void onWait(Path file) {}

        @Override
        public boolean runsWithin(FileLockOwner holder) {
            return hosts.contains(holder);
        }

        Flow read(long megabytes) {
            checks.set(0);
            try (LargeClaim.Binding unused = claim.bind(bytes -> {})) {
                LargeAllocations.beforeValue(megabytes * MEGABYTE);
            }
            return this;
        }
    }

    private Flow flow(Flow... hosts) {
        return new Flow(queue, false, hosts);
    }

    @Test
    void flowsShareTheBudgetAndOnlyTheFirstMayExceedIt() {
        Flow first = flow().read(1);
        Flow second = flow().read(2);

        assertThatThrownBy(() -> second.read(3)).isInstanceOf(CancellationException.class);
        first.read(50);
        assertThat(budget.usedBytes()).isEqualTo(75 * MEGABYTE);

        first.claim.end();
        second.read(50).claim.end();
        assertThat(budget.usedBytes()).isZero();
        assertThatThrownBy(() -> first.read(1)).isInstanceOf(CancellationException.class);
    }

    @Test
    void roomForBuffersCanBeGivenBackUnlessAValueWasLarge() {
        try (LargeClaim.Binding unused = flow().claim.bind(bytes -> {})) {
            LargeAllocations.beforeBuffers(8 * MEGABYTE);
            assertThat(budget.usedBytes()).isEqualTo(9 * MEGABYTE);
            LargeAllocations.afterBuffers();
            assertThat(budget.usedBytes()).isZero();
        }
        try (LargeClaim.Binding unused = new Flow(queue, true).read(1).claim.bind(bytes -> {})) {
            LargeAllocations.afterBuffers();
            assertThat(budget.usedBytes()).isPositive();
        }
    }

    @Test
    void theHandlersOfTheFirstFlowMayAlwaysRunOneFlow() {
        Flow first = flow().read(50);
        assertThatThrownBy(() -> flow().read(50)).isInstanceOf(CancellationException.class);

        Flow handler = flow(first).read(50);
        flow(first, handler).read(50).claim.end();

        assertThatThrownBy(() -> flow(first).read(50)).isInstanceOf(CancellationException.class);
    }

    @Test
    void aFlowGoesOnWhenThoseWithRoomAreBlocked() {
        flow().read(50);

        assertThat(new Flow(queue, true).read(50).claim.valueBytes()).isGreaterThanOrEqualTo(50 * MEGABYTE);
    }

    @Test
    void onlyALargeValueIsBlamedForRunningOutOfMemory() {
        MillraceException failure = new MillraceException("Java ran out of memory.", new OutOfMemoryError());
        LargeClaim claim = flow().claim;
        try (LargeClaim.Binding unused = claim.bind(bytes -> {})) {
            claim.noteValue("id", 50);
            assertThat(LargeClaim.explain(failure)).isSameAs(failure);

            claim.noteValue("note", Runtime.getRuntime().maxMemory() / 10);
            assertThat(LargeClaim.explain(failure)).hasMessageStartingWith("Column \"note\": A value of ");
        }
    }
}
