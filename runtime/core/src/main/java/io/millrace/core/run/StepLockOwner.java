package io.millrace.core.run;

import io.millrace.core.locking.DeadlockDetector;
import io.millrace.core.staging.LockOwner;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A step as it waits for the lock on a file. For one thread at a time. */
final class StepLockOwner implements LockOwner {
    private final Attempt attempt;
    private final StepRun run;
    private final DeadlockDetector.Waiter waiter;

    StepLockOwner(Attempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.waiter = attempt.services().deadlocks().waiter(run);
    }

    @Override
    public void onWait(Path file) {
        attempt.from(run.path()).information("Waiting for another run or task to finish writing " + file + ".");
    }

    @Override
    public void blockedBy(Path file, @Nullable LockOwner holder) {
        attempt.stop().throwIfCancelled();
        if (holder instanceof StepLockOwner other) {
            waiter.blockedBy(other.run, file.toString());
        } else {
            waiter.close();
        }
    }

    @Override
    public void unblocked() {
        waiter.close();
    }

    @Override
    public boolean runsWithin(LockOwner holder) {
        return holder instanceof StepLockOwner other && run.runsWithin(other.run);
    }
}
