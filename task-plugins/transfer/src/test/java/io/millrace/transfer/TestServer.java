package io.millrace.transfer;

import io.millrace.api.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** A real server on the loopback address, which serves a folder to "ana" and can be told to misbehave. */
abstract class TestServer implements AutoCloseable {
    static final String PASSWORD = "s3cret-word";

    /** What the server does in the midst of each file. */
    enum Fault {
        NONE,
        FAIL,
        FAIL_ONCE,
        HANG
    }

    final Path root;
    volatile Fault fault = Fault.NONE;

    /** If set, the name under which the server lists every file. */
    volatile String listedName = "";

    /** The name of a file that the server refuses to delete. */
    volatile String undeletable = "";

    /** If set, the server gives no answer once it has deleted a file. */
    volatile boolean hangsAfterDeleting;

    private final CountDownLatch closing = new CountDownLatch(1);

    TestServer(Path root) {
        this.root = root;
    }

    abstract Class<? extends Plugin<?>> kind();

    /** Returns the settings by which a connection knows and accepts this server. */
    abstract String trust();

    abstract int port();

    abstract void stop() throws IOException;

    void misbehave(long position) throws IOException {
        if (position > 0 && fault != Fault.NONE) {
            try {
                if (fault == Fault.FAIL_ONCE) {
                    fault = Fault.NONE;
                } else if (fault == Fault.HANG) {
                    closing.await();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            throw new IOException("The disk broke");
        }
    }

    void afterDeleting() {
        try {
            if (hangsAfterDeleting) {
                closing.await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        closing.countDown();
        stop();
    }
}
