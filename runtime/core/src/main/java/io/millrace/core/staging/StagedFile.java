package io.millrace.core.staging;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * Stages a local file's new content, or the bytes to append to it, in a hidden file beside it. The caller holds the
 * target's lock.
 */
final class StagedFile implements StagedContent {
    private final TargetLock lock;
    private final Path target;
    private final Path part;
    private final boolean appends;
    private final FileChannel channel;
    private final WriteBehind writeBehind;
    private final CRC32C checksum = new CRC32C();

    StagedFile(TargetLock lock, boolean appends) throws IOException {
        this.lock = lock;
        this.target = lock.target();
        this.part = lock.part();
        this.appends = appends;
        this.channel = FileChannel.open(part, CREATE_NEW, WRITE);
        this.writeBehind = new WriteBehind(channel);
        try {
            WorkFiles.copyPermissions(target, part);
        } catch (IOException e) {
            discard();
            throw e;
        }
    }

    @Override
    public Path target() {
        return target;
    }

    @Override
    public boolean isAppend() {
        return appends;
    }

    @Override
    public boolean isOnlyReplaced() {
        return false;
    }

    OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    for (int done = 0; done < length; ) {
                        done += channel.write(ByteBuffer.wrap(
                                bytes, offset + done, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length - done)));
                    }
                    if (appends) {
                        checksum.update(bytes, offset, length);
                    }
                    writeBehind.wrote(length);
                } catch (IOException e) {
                    throw MillraceException.cannot("write", target, e);
                }
            }
        };
    }

    /** Syncs the content to disk, so that not even a power cut can leave an empty file under the target's name. */
    @Override
    public void prepare() {
        try {
            writeBehind.finish();
            if (appends) {
                appendOf(part).prepare();
            }
        } catch (IOException e) {
            throw MillraceException.cannot("write", target, e);
        }
    }

    private FileAppend appendOf(Path staged) throws IOException {
        return new FileAppend(staged, target, FileAppend.lengthOf(target), channel.size(), checksum.getValue());
    }

    @Override
    public void commit() {
        if (appends) {
            throw new IllegalStateException("An append is committed through its plan");
        }
        try {
            WorkFiles.rename(part, target);
        } catch (IOException e) {
            throw MillraceException.cannot("replace", target, e);
        }
    }

    @Override
    public Optional<FilePlan> toPlan() {
        Path kept = lock.uniqueName();
        try {
            FileAction action = appends
                    ? appendOf(kept)
                    : new FileMove(kept, target, FileStamp.of(part).orElseThrow(), true);
            channel.close();
            WorkFiles.rename(part, kept);
            return Optional.of(new FilePlan(List.of(action)));
        } catch (IOException e) {
            throw MillraceException.cannot("write", target, e);
        }
    }

    @Override
    public void discard() throws IOException {
        channel.close();
        Files.deleteIfExists(part);
        if (appends) {
            Files.deleteIfExists(FileAppend.copyOf(target));
        }
    }
}
