package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The content of a file as UTF-8. Bytes that are not in the file's encoding come out as bytes that are not UTF-8, so
 * that the parser, which knows the line, reports them in their turn.
 */
final class Utf8Input implements Closeable {
    private static final int BUFFER_BYTES = 1 << 15;
    private static final byte NEVER_IN_UTF_8 = (byte) 0xFF;

    private final Path file;
    private final FileChannel channel;
    private final @Nullable CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_BYTES);
    private ByteBuffer decoded = ByteBuffer.allocate(0);
    private boolean finished;

    Utf8Input(Path file, Charset charset) {
        this.file = file;
        this.decoder = charset.equals(UTF_8) ? null : charset.newDecoder();
        if (Files.isDirectory(file)) {
            throw new MillraceException("Cannot read " + file + ": it is a folder. Set \"path\" to a file.");
        }
        try {
            this.channel = FileChannel.open(file);
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
    }

    /** Fills a range of an array, and returns the position reached, which falls short only at the end of the file. */
    int fill(byte[] into, int from, int to) {
        ByteBuffer room = ByteBuffer.wrap(into, from, to - from);
        try {
            while (room.hasRemaining() && (decoded.hasRemaining() || !finished)) {
                if (decoder == null) {
                    finished = channel.read(room) < 0;
                } else if (decoded.hasRemaining()) {
                    int count = Math.min(room.remaining(), decoded.remaining());
                    room.put(decoded.array(), decoded.position(), count);
                    decoded.position(decoded.position() + count);
                } else {
                    decodeMore(decoder);
                }
            }
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
        return room.position();
    }

    private void decodeMore(CharsetDecoder from) throws IOException {
        finished = channel.read(undecoded) < 0;
        CharBuffer characters = CharBuffer.allocate((int) Math.ceil(BUFFER_BYTES * from.maxCharsPerByte()));
        CoderResult result = from.decode(undecoded.flip(), characters, finished);
        undecoded.compact();
        if (finished && !result.isError()) {
            from.flush(characters);
        }
        byte[] utf8 = characters.flip().toString().getBytes(UTF_8);
        if (result.isError()) {
            finished = true;
            utf8 = Arrays.copyOf(utf8, utf8.length + 1);
            utf8[utf8.length - 1] = NEVER_IN_UTF_8;
        }
        decoded = ByteBuffer.wrap(utf8);
    }

    /** Returns the share of the file that has been read, from 0 to 1. */
    double progress() {
        try {
            return Math.min(1, (double) channel.position() / Math.max(1, channel.size()));
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw MillraceException.cannot("close", file, e);
        }
    }
}
