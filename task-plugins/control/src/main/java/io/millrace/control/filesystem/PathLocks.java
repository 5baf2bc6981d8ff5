package io.millrace.control.filesystem;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Makes the tasks of this process take turns at a path. */
final class PathLocks {
    private static final List<ReentrantLock> LOCKS =
            Stream.generate(ReentrantLock::new).limit(64).toList();

    private PathLocks() {}

    /** Work on a file. */
    @FunctionalInterface
    interface Action {
        void run() throws IOException;
    }

    static void holding(Path path, Action action) throws IOException, InterruptedException {
        Lock lock = LOCKS.get(Math.floorMod(RealPaths.of(path).hashCode(), LOCKS.size()));
        lock.lockInterruptibly();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
