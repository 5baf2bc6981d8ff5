package io.millrace.flatfile.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.WidthUnit;
import io.millrace.toolkit.file.FileContent;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads a flat file of any encoding as UTF-8 bytes. Undecodable input comes out as invalid UTF-8, so that the parser
 * can report it in order and with its line number.
 */
public final class Utf8Input implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 15;
    private static final byte NEVER_IN_UTF_8 = (byte) 0xFF;

    private final FileContent bytes;
    private final Charset charset;
    private final WidthUnit unit;
    private final @Nullable CharsetDecoder decoder;
    private final long rowLength;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_BYTES);
    private final CharBuffer characters;
    private ByteBuffer decoded = ByteBuffer.allocate(0);
    private long inRow;
    private boolean finished;

    /** Opens a file that has its own line ends. */
    public Utf8Input(Path file, Charset charset) {
        this(FileContent.open(file), charset, 0, WidthUnit.AUTO);
    }

    /** A {@code rowLength} other than 0 inserts a line end after each row of that width. */
    private Utf8Input(FileContent bytes, Charset charset, long rowLength, WidthUnit unit) {
        this.decoder = charset.equals(UTF_8) && rowLength == 0 ? null : charset.newDecoder();
        this.charset = charset;
        this.rowLength = rowLength;
        this.unit = unit;
        this.characters =
                CharBuffer.allocate(decoder == null ? 0 : (int) Math.ceil(BUFFER_BYTES * decoder.maxCharsPerByte()));
        this.bytes = bytes;
    }

    public static Utf8Input of(FlatFileInput file) {
        return of(file, 0, Long.MAX_VALUE);
    }

    /** Opens a byte range of the file. */
    public static Utf8Input of(FlatFileInput file, long from, long to) {
        FlatFileConnection.Settings settings = file.settings();
        long rowLength = settings.lineEnds()
                ? 0
                : settings.columns().stream().mapToLong(FileColumn::width).sum();
        return new Utf8Input(FileContent.open(file.path(), from, to), file.charset(), rowLength, settings.widthUnit());
    }

    /** As {@link FileContent#verifyChecksum}. */
    public void verifyChecksum() {
        bytes.verifyChecksum();
    }

    /** Reads some bytes, or returns false at the end. */
    public static boolean read(FileContent content, ByteBuffer into) {
        int count = content.read(into.array(), into.arrayOffset() + into.position(), into.remaining());
        into.position(into.position() + Math.max(count, 0));
        return count >= 0;
    }

    /** Fills a range of an array, and returns the position reached, which falls short only at the end of the file. */
    public int fill(byte[] into, int from, int to) {
        ByteBuffer room = ByteBuffer.wrap(into, from, to - from);
        while (room.hasRemaining() && (decoded.hasRemaining() || !finished)) {
            if (decoder == null) {
                finished = !read(bytes, room);
            } else if (decoded.hasRemaining()) {
                int count = Math.min(room.remaining(), decoded.remaining());
                room.put(decoded.array(), decoded.position(), count);
                decoded.position(decoded.position() + count);
            } else {
                decodeMore(decoder);
            }
        }
        return room.position();
    }

    private void decodeMore(CharsetDecoder from) {
        finished = !read(bytes, undecoded);
        undecoded.flip();
        ByteArrayOutputStream utf8 = new ByteArrayOutputStream(BUFFER_BYTES);
        CoderResult result;
        do {
            result = from.decode(undecoded, characters.clear(), finished);
            if (result.isError()) {
                undecoded.position(undecoded.position() + result.length());
                // Stands in for the bad bytes while the characters of a row are counted.
                characters.put('?');
            } else if (finished) {
                from.flush(characters);
            }
            byte[] part = withLineEnds(characters.flip().toString()).getBytes(UTF_8);
            if (result.isError()) {
                part[part.length - 1] = NEVER_IN_UTF_8;
            }
            utf8.writeBytes(part);
        } while (result.isError());
        undecoded.compact();
        decoded = ByteBuffer.wrap(utf8.toByteArray());
    }

    private String withLineEnds(String text) {
        if (rowLength == 0) {
            return text;
        }
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\n' || next == '\r') {
                inRow = 0;
            } else if (!Character.isLowSurrogate(next) && (next != '\uFEFF' || inRow > 0)) {
                if (inRow >= rowLength) {
                    lines.append('\n');
                    inRow = 0;
                }
                inRow += unit.of(text.codePointAt(i), charset);
            }
            lines.append(next);
        }
        return lines.toString();
    }

    /** Returns the fraction of the file that has been read, from 0 to 1. */
    public double progress() {
        return bytes.progress();
    }

    @Override
    public void close() {
        bytes.close();
    }
}
