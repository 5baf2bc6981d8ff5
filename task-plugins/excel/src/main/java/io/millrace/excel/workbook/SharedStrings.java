package io.millrace.excel.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.LargeAllocations;
import io.millrace.excel.sheet.DamagedWorkbookException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * The shared string table of an .xlsx or .xlsb workbook. It is parsed lazily, as far as cells refer to it, and spills
 * to temporary files because it can have an entry for every cell.
 */
final class SharedStrings implements Closeable {
    private static final long MAX_BYTES_IN_MEMORY = 16 << 20;
    private static final int BYTES_PER_STRING = 48;
    private static final int READ_AHEAD = 1024;

    /** Parses the table. */
    interface StringParser {
        /** Returns null at the end. */
        @Nullable
        String next() throws IOException, XMLStreamException;
    }

    private final InputStream input;
    private final StringParser stringParser;
    private final List<String> first = new ArrayList<>();
    private long firstBytes;
    private @Nullable SpilledStrings rest;
    private int count;
    private boolean ended;

    SharedStrings(InputStream input, StringParser stringParser) {
        this.input = input;
        this.stringParser = stringParser;
    }

    String get(int index) throws IOException, XMLStreamException {
        long wanted = index < count ? 0 : (long) index + READ_AHEAD;
        while (count < wanted && !ended) {
            String text = stringParser.next();
            if (text == null) {
                ended = true;
            } else {
                add(text);
            }
        }
        if (index < 0 || index >= count) {
            throw new DamagedWorkbookException("shared string " + index + " is missing");
        }
        return index < first.size()
                ? first.get(index)
                : Objects.requireNonNull(rest).get(index - first.size());
    }

    /** Reads to the end of the part, so that its checksum verifies the strings already returned. */
    void verify() throws IOException {
        if (count > 0 && !ended) {
            ended = true;
            input.transferTo(OutputStream.nullOutputStream());
        }
    }

    private void add(String text) throws IOException {
        if (firstBytes < MAX_BYTES_IN_MEMORY) {
            first.add(text);
            firstBytes += BYTES_PER_STRING + 2L * text.length();
            LargeAllocations.beforeBuffers(firstBytes);
        } else {
            if (rest == null) {
                rest = new SpilledStrings();
            }
            rest.add(text);
        }
        count++;
    }

    @Override
    public void close() throws IOException {
        try (input) {
            if (rest != null) {
                rest.close();
            }
        }
    }

    /** Stores strings in one temporary file, and their offsets in another. */
    private static final class SpilledStrings implements Closeable {
        private final FileChannel texts = temporary();
        private final FileChannel starts = temporary();
        private final DataOutputStream textOutput = buffered(texts);
        private final DataOutputStream startOutput = buffered(starts);
        private long length;

        SpilledStrings() throws IOException {
            startOutput.writeLong(0);
        }

        private static FileChannel temporary() throws IOException {
            return FileChannel.open(
                    Files.createTempFile("millrace-strings", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }

        private static DataOutputStream buffered(FileChannel file) {
            return new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        }

        void add(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            textOutput.write(bytes);
            length += bytes.length;
            startOutput.writeLong(length);
        }

        String get(int index) throws IOException {
            textOutput.flush();
            startOutput.flush();
            ByteBuffer bounds = ByteBuffer.wrap(read(starts, (long) index * Long.BYTES, 2 * Long.BYTES));
            long start = bounds.getLong();
            return new String(read(texts, start, (int) (bounds.getLong() - start)), UTF_8);
        }

        private static byte[] read(FileChannel file, long position, int size) throws IOException {
            byte[] bytes = new byte[size];
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                if (file.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException();
                }
            }
            return bytes;
        }

        @Override
        public void close() throws IOException {
            try (texts) {
                starts.close();
            }
        }
    }
}
