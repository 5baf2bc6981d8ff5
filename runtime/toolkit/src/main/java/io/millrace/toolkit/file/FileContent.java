package io.millrace.toolkit.file;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.LargeAllocations;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * An input stream over a text file, which decompresses gzip and single-file ZIP archives. Every failure is a
 * {@link MillraceException} that names the file. A binary file, such as a workbook or a PDF, is refused with a message
 * that names its kind.
 */
public final class FileContent extends InputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private InputStream stream = InputStream.nullInputStream();
    private @Nullable SeekableByteChannel gzipChannel;
    private @Nullable CheckedInputStream checked;
    private long expectedChecksum;
    private boolean isCompressed;
    private byte[] head = {};

    /** The file's size when it was opened. Reading stops there, so that a flow which appends to its own source ends. */
    private long size;

    private long left = Long.MAX_VALUE;
    private volatile double progress;

    private FileContent(Path file) {
        this.file = file;
    }

    public static FileContent open(Path file) {
        return open(file, 0, Long.MAX_VALUE);
    }

    /** Opens a byte range of a file. A {@linkplain #isCompressed compressed} file can only be read whole. */
    public static FileContent open(Path file, long from, long to) {
        FileContent content = new FileContent(file);
        try {
            content.start(from, to);
            return content;
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e instanceof IOException failure ? content.failure(failure) : (RuntimeException) e;
        }
    }

    private void start(long from, long to) throws IOException {
        SeekableByteChannel channel = closeLater(Files.newByteChannel(file));
        stream = Channels.newInputStream(channel);
        head = from == 0 ? stream.readNBytes(FileKind.HEAD_BYTES) : head;
        channel.position(from);
        size = Math.min(to, channel.size()) - from;
        FileKind kind = FileKind.of(head);
        isCompressed = kind == FileKind.GZIP || kind == FileKind.ZIP;
        if (!isCompressed) {
            kind.requireText(file);
            left = size;
            return;
        }
        gzipChannel = kind == FileKind.GZIP ? channel : null;
        stream = closeLater(new BufferedInputStream(
                kind == FileKind.GZIP ? new StrictGzipInputStream(channel, BUFFER_BYTES) : onlyEntry()));
        stream.mark(FileKind.HEAD_BYTES);
        head = stream.readNBytes(FileKind.HEAD_BYTES);
        stream.reset();
        FileKind.of(head).requireText(file);
    }

    private InputStream onlyEntry() throws IOException {
        if (file.getFileSystem() != FileSystems.getDefault()) {
            throw unreadable(
                    file, "it is a ZIP archive, which can be read only from a local folder. Copy it there first.");
        }
        // ISO 8859-1 can decode any entry name. Entries that are flagged as UTF-8 are still read as UTF-8.
        ZipFile zip = closeLater(new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1));
        if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("mimetype") != null) {
            throw unreadable(
                    file,
                    "it is a workbook or another office document, not text. For a workbook, use an Excel Source.");
        }
        List<? extends ZipEntry> entries = zip.stream()
                .filter(entry -> !entry.isDirectory() && !("/" + entry.getName()).contains("/."))
                .toList();
        if (entries.size() != 1) {
            throw unreadable(
                    file,
                    "it is a ZIP archive with " + Wording.count(entries.size(), "file")
                            + ", but a source can read only an archive with one file. Unpack it with a File System Task.");
        }
        size = entries.get(0).getSize();
        expectedChecksum = entries.get(0).getCrc();
        checked = new CheckedInputStream(zip.getInputStream(entries.get(0)), new CRC32());
        return checked;
    }

    private <T extends Closeable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    public boolean isCompressed() {
        return isCompressed;
    }

    /** Unpacks the whole file anew if it is compressed, and throws unless it matches the checksum at its end. */
    public void verifyChecksum() {
        if (isCompressed) {
            try (FileContent whole = open(file)) {
                byte[] buffer = new byte[BUFFER_BYTES];
                while (whole.read(buffer, 0, buffer.length) >= 0) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException();
                    }
                }
            }
        }
    }

    /** Returns the encoding that the file's byte-order mark indicates, or {@code stated} if it has no mark. */
    public Charset charset(Charset stated) {
        // Every byte-order mark starts with a byte outside printable ASCII, so other files never load Commons IO.
        return head.length == 0 || head[0] > 0
                ? stated
                : TextInput.bomCharset(head).orElse(stated);
    }

    /** Returns the fraction of the file that has been read, from 0 to 1. Any thread may call this. */
    public double progress() {
        return Math.min(1, progress);
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        try {
            int wanted = (int) Math.min(left, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length));
            int count = left <= 0 ? -1 : stream.read(into, offset, wanted);
            // ZipFile does not verify the checksum itself.
            if (count < 0 && checked != null && checked.getChecksum().getValue() != expectedChecksum) {
                throw new ZipException();
            }
            left -= Math.max(count, 0);
            long done = gzipChannel != null ? gzipChannel.position() : (isCompressed ? Long.MAX_VALUE : size) - left;
            progress = (double) done / Math.max(1, size);
            return count;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private MillraceException failure(IOException cause) {
        return cause instanceof ZipException || cause instanceof EOFException
                ? new MillraceException(
                        "Cannot read " + file
                                + ": it is a gzip file or ZIP archive that is damaged, cut short or protected by a"
                                + " password. Fetch it again, or unpack it first.",
                        cause)
                : MillraceException.cannot("read", file, cause);
    }

    static MillraceException unreadable(Path file, String reason) {
        return new MillraceException("Cannot read " + file + ": " + reason);
    }

    @Override
    public void close() {
        try {
            while (!resources.isEmpty()) {
                resources.pop().close();
            }
        } catch (IOException e) {
            throw MillraceException.cannot("close", file, e);
        }
    }
}
