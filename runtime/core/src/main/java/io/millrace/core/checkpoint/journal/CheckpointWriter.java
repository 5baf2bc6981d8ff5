package io.millrace.core.checkpoint.journal;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.state.CheckpointState;
import io.millrace.core.json.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Appends a running package's checkpoint entries to its journal file, syncs that to disk, and compacts it when it
 * grows. After one failed write it refuses all others, so that the journal never has a gap. Thread-safe.
 */
public final class CheckpointWriter {
    private final CheckpointLock lock;
    private final CheckpointHeader header;
    private final CheckpointState progress;
    private final EntryFormat format;
    private final Executor syncExecutor;
    private volatile JournalFile journal;
    private @Nullable MillraceException failure;
    private boolean syncDue;
    private boolean closed;

    /** Creates the journal. The executor runs tasks after a short delay, so that many entries share one sync. */
    public CheckpointWriter(
            CheckpointLock lock,
            CheckpointHeader header,
            CheckpointState progress,
            EntryFormat format,
            Executor syncExecutor)
            throws IOException {
        this.lock = lock;
        this.header = header;
        this.progress = progress;
        this.format = format;
        this.syncExecutor = syncExecutor;
        this.journal = new JournalFile(lock.journal(), lines(), header.resumes() > 0);
    }

    public EntryFormat format() {
        return format;
    }

    private List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(JsonWriter.inline(header.write()));
        lines.addAll(format.linesOf(progress.entries()));
        return lines;
    }

    /**
     * Appends lines in one write, or throws {@link MillraceException}. The caller keeps other threads from changing the
     * checkpoint state, which includes every earlier line but not yet these.
     *
     * @param later whether the lines may be buffered until the next write
     */
    public synchronized void add(List<String> lines, boolean later) {
        if (closed) {
            throw new CancellationException();
        }
        try {
            if (failure == null) {
                if (journal.needsCompaction()) {
                    JournalFile old = journal;
                    journal = new JournalFile(lock.journal(), lines(), true);
                    old.close();
                }
                journal.add(lines, later);
            }
        } catch (IOException e) {
            fail(e);
        }
        requireWorking();
        if (!syncDue) {
            syncDue = true;
            syncExecutor.execute(this::syncQuietly);
        }
    }

    private synchronized void fail(IOException cause) {
        failure = MillraceException.cannot("write the checkpoint", lock.journal(), cause);
    }

    private synchronized void requireWorking() {
        if (failure != null) {
            throw new MillraceException(failure.getMessage(), failure);
        }
    }

    /** Waits until every line is on the disk, or throws {@link MillraceException}. Others can add lines meanwhile. */
    public void sync() {
        JournalFile current = journal;
        try {
            current.sync();
        } catch (IOException e) {
            synchronized (this) {
                // A journal that has been replaced meanwhile was written whole, and durably.
                if (!closed && current.equals(journal)) {
                    fail(e);
                }
            }
        }
        requireWorking();
    }

    private void syncQuietly() {
        synchronized (this) {
            syncDue = false;
            try {
                if (failure == null && !closed) {
                    journal.flush();
                }
            } catch (IOException e) {
                fail(e);
            }
        }
        try {
            sync();
        } catch (MillraceException e) {
            // The next write reports it.
        }
    }

    /** Closes the journal, and deletes it if the run has succeeded; or throws {@link MillraceException}. */
    public void close(boolean succeeded) {
        if (!succeeded) {
            syncQuietly();
        }
        synchronized (this) {
            closed = true;
        }
        try (lock) {
            journal.close();
            if (succeeded) {
                lock.discard();
            }
        } catch (IOException e) {
            throw MillraceException.cannot("clear the checkpoint", lock.journal(), e);
        }
    }
}
