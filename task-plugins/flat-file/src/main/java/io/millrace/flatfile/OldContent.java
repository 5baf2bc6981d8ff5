package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What a file holds before rows are appended to it. Made while the file is locked. */
final class OldContent {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final OutputLayout layout;
    private final byte[] head = new byte[Limits.HEAD_BYTES + Words.SLACK];
    private int length;

    OldContent(Path file, OutputLayout layout) throws IOException {
        this.file = file;
        this.layout = layout;
        if (Files.exists(file) && Files.size(file) > 0) {
            try (Utf8Input input = new Utf8Input(file, layout.charset(), 0)) {
                length = input.fill(head, 0, Limits.HEAD_BYTES);
            }
        }
    }

    /** Returns whether there is nothing, not even a byte-order mark. */
    boolean isEmpty() {
        return length == 0;
    }

    boolean hasLines() {
        return length > FileHead.markLength(head);
    }

    /** Refuses a file whose first lines are in another encoding, as no reader could take the mixture. */
    void checkEncoding() {
        int end = length;
        while (length == Limits.HEAD_BYTES && end > 0 && head[end - 1] < 0) {
            end--;
        }
        if (Utf8.firstMalformed(head, 0, end) < end) {
            throw new MillraceException("Cannot append to " + file + ": it is not in " + layout.charset()
                    + ". Set \"encoding\" to the one that it is in, or choose another file.");
        }
    }

    /** Refuses a file whose columns are other ones, or in another order. Case, padding and quotes do not count. */
    void checkHeader(Piece header) {
        int start = FileHead.markLength(head);
        int end = layout.lineEnd().isEmpty() ? Math.min(length, start + header.length) : length;
        if (!cells(head, start, end).equals(cells(header.bytes, 0, header.length))) {
            String found = new String(head, start, end - start, UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new MillraceException(
                    "Cannot append to " + file + ": its header is " + Wording.quote(found) + ", not "
                            + Wording.quote(header.text().strip())
                            + ". Write the same \"columns\" with the same \"separator\" and"
                            + " \"encoding\", or choose another file.");
        }
    }

    private List<String> cells(byte[] bytes, int start, int end) {
        byte[] line = Arrays.copyOf(bytes, end + Words.SLACK);
        line[end] = '\n';
        boolean delimited = layout.format() == FileFormat.DELIMITED;
        Tokenizer tokenizer =
                new Tokenizer(delimited ? Dialect.of(layout.separator(), "\"", true) : Dialect.of("", "", true));
        tokenizer.reset(line, start, end + 1, 1);
        long[] spans = new long[layout.columns().size() + 1];
        try {
            return Arrays.stream(spans, 0, Math.min(tokenizer.next(spans, 0, spans.length), spans.length))
                    .mapToObj(span -> HeaderNames.key(Span.text(line, span)))
                    .toList();
        } catch (QuoteException e) {
            return List.of();
        }
    }

    boolean endsWithLineEnd() throws IOException {
        if (FileBytes.isGzip(file)) {
            return Words.isLineEnd(lastUnpackedByte());
        }
        return endsWith("\n".getBytes(layout.charset())) || endsWith("\r".getBytes(layout.charset()));
    }

    private boolean endsWith(byte[] mark) throws IOException {
        try (RandomAccessFile old = new RandomAccessFile(file.toFile(), "r")) {
            byte[] last = new byte[(int) Math.min(mark.length, old.length())];
            old.seek(old.length() - last.length);
            old.readFully(last);
            return Arrays.equals(last, mark);
        }
    }

    /** A packed file has no way to its end but through all of it. */
    private byte lastUnpackedByte() {
        byte[] buffer = new byte[BUFFER_BYTES];
        byte last = 0;
        try (Utf8Input input = new Utf8Input(file, layout.charset(), 0)) {
            for (int count = input.fill(buffer, 0, BUFFER_BYTES);
                    count > 0;
                    count = input.fill(buffer, 0, BUFFER_BYTES)) {
                last = buffer[count - 1];
            }
        }
        return last;
    }
}
