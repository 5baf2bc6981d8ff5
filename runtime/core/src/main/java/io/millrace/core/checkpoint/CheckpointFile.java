package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The journal of a live run. Once a write has failed, none is tried again, so that the journal never has a gap. Thread-safe. */
final class CheckpointFile {
    private final Claim claim;
    private final Heading heading;
    private final Progress progress;
    private final EntryFormat format;
    private final Executor soon;
    private volatile Journal journal;
    private @Nullable MillraceException failure;
    private boolean syncDue;
    private boolean closed;

    /** Takes what runs work a moment later, so that many entries share one wait for the disk. */
    CheckpointFile(Claim claim, Heading heading, Progress progress, EntryFormat format, Executor soon)
            throws IOException {
        this.claim = claim;
        this.heading = heading;
        this.progress = progress;
        this.format = format;
        this.soon = soon;
        this.journal = new Journal(claim.journal(), lines(), heading.resumes() > 0);
    }

    EntryFormat format() {
        return format;
    }

    private Stream<Json> lines() {
        return Stream.concat(Stream.of(heading.write()), format.writeAll(progress.entries()));
    }

    /**
     * Adds lines in one write, or throws {@link MillraceException}. The caller keeps others from changing the progress, which has
     * every earlier line but not yet these.
     *
     * @param later whether they may wait a moment, for the next write
     */
    synchronized void add(List<Json> lines, boolean later) {
        if (closed) {
            throw new CancellationException();
        }
        try {
            if (failure == null) {
                if (journal.isBloated()) {
                    Journal old = journal;
                    journal = new Journal(claim.journal(), lines(), true);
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
            soon.execute(this::syncQuietly);
        }
    }

    private synchronized void fail(IOException cause) {
        failure = MillraceException.cannot("write the checkpoint", claim.journal(), cause);
    }

    private synchronized void requireWorking() {
        if (failure != null) {
            throw new MillraceException(failure.getMessage(), failure);
        }
    }

    /** Waits until every line is on the disk, or throws {@link MillraceException}. Others can add lines meanwhile. */
    void sync() {
        Journal current = journal;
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

    /** Ends the run, which leaves nothing behind if it has succeeded; or throws {@link MillraceException}. */
    void close(boolean succeeded) {
        if (!succeeded) {
            syncQuietly();
        }
        synchronized (this) {
            closed = true;
        }
        try (claim) {
            journal.close();
            if (succeeded) {
                claim.discard();
            }
        } catch (IOException e) {
            throw MillraceException.cannot("clear the checkpoint", claim.journal(), e);
        }
    }
}
