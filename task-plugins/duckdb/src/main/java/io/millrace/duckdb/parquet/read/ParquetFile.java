package io.millrace.duckdb.parquet.read;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.ValueException;
import io.millrace.duckdb.StoredColumn;
import io.millrace.duckdb.parquet.format.LittleEndian;
import io.millrace.duckdb.parquet.format.Thrift;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;

/** An open Parquet file with its footer. Its bytes can be read from any thread, and it need not be a local file. */
public final class ParquetFile implements AutoCloseable {
    private static final int MAGIC = 0x31524150; // PAR1
    private static final int ENCRYPTED_MAGIC = 0x45524150; // PARE
    private static final int TAIL_BYTES = 2 * Integer.BYTES;

    /** The size of a row group, and where in the footer its metadata is. That is read again when it is needed. */
    private record Group(long rows, long bytes, int columns, int offset, int length) {}

    private final Path path;
    private final SeekableByteChannel channel;
    private final long size;
    private final long dataEnd;
    private final List<Group> groups = new ArrayList<>();
    private final List<SchemaNode> fields;

    /** Opens the file and reads its footer, or throws a {@link MillraceException} that says what is wrong. */
    public ParquetFile(Path path) {
        this.path = path;
        try {
            channel = Files.newByteChannel(path);
        } catch (IOException e) {
            throw MillraceException.cannot("read", path, e);
        }
        try {
            size = channel.size();
            int footerBytes = footerBytes();
            dataEnd = size - TAIL_BYTES - footerBytes;
            InputStream in = new BufferedInputStream(Channels.newInputStream(channel.position(dataEnd)));
            FileMetaData footer =
                    Thrift.readFooter(in, footerBytes, this::addGroup).orElseThrow(ParquetFile::damagedFooter);
            if (footer.isSetEncryption_algorithm()) {
                throw UnreadableException.encrypted();
            }
            fields = SchemaNode.parse(footer.getSchema(), geometryColumns(footer));
            checkGroups(footer.getNum_rows());
        } catch (IOException | RuntimeException e) {
            close();
            throw failure("", e);
        }
    }

    private int footerBytes() throws IOException {
        int start = size < Integer.BYTES ? 0 : LittleEndian.getInt(read(0, Integer.BYTES, 0), 0);
        if (start == ENCRYPTED_MAGIC) {
            throw UnreadableException.encrypted();
        }
        if (start != MAGIC) {
            throw new MillraceException(path + " is not a Parquet file. Use the source for what it holds.");
        }
        long room = size - Integer.BYTES - TAIL_BYTES;
        byte[] tail = room < 0 ? new byte[TAIL_BYTES] : read(size - TAIL_BYTES, TAIL_BYTES, 0);
        if (LittleEndian.getInt(tail, Integer.BYTES) != MAGIC) {
            throw new UnreadableException("it is cut short. Copy it again, or wait until it has been written.");
        }
        int length = LittleEndian.getInt(tail, 0);
        if (length <= 0 || length > room) {
            throw UnreadableException.damaged("its footer does not fit in it");
        }
        return length;
    }

    private static UnreadableException damagedFooter() {
        return UnreadableException.damaged("its footer cannot be decoded");
    }

    private void addGroup(RowGroup group, int offset, int length) {
        long bytes = 0;
        for (ColumnChunk chunk : group.getColumns()) {
            bytes += chunk.isSetMeta_data() ? chunk.getMeta_data().getTotal_compressed_size() : 0;
        }
        groups.add(new Group(group.getNum_rows(), bytes, group.getColumnsSize(), offset, length));
    }

    private static Set<String> geometryColumns(FileMetaData footer) {
        for (KeyValue pair : Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
            if (pair.getKey().equals("geo") && pair.isSetValue()) {
                return GeoMetadata.binaryColumns(pair.getValue());
            }
        }
        return Set.of();
    }

    private void checkGroups(long statedRows) {
        int leaves = fields.stream().mapToInt(SchemaNode::leafCount).sum();
        long rows = 0;
        for (Group group : groups) {
            if (group.rows() < 0 || group.columns() != leaves) {
                throw UnreadableException.damaged("a row group does not match its schema");
            }
            rows += group.rows();
        }
        // Some writers leave the total at 0.
        if (statedRows != 0 && statedRows != rows) {
            throw UnreadableException.damaged("its row groups do not add up to its number of rows");
        }
    }

    public Path path() {
        return path;
    }

    public long size() {
        return size;
    }

    /** Returns the columns, each with the type that holds all its values. */
    public List<StoredColumn> columns() {
        return fields.stream()
                .map(field -> new StoredColumn(field.name(), field.type()))
                .toList();
    }

    public int groupCount() {
        return groups.size();
    }

    /** Returns the bytes that a row group takes in the file. */
    public long groupBytes(int group) {
        return groups.get(group).bytes();
    }

    long groupRows(int group) {
        return groups.get(group).rows();
    }

    List<SchemaNode> fields() {
        return fields;
    }

    /** Reads the metadata of a row group's column chunks, one for each leaf. */
    List<ColumnChunk> chunks(int index) {
        Group place = groups.get(index);
        try {
            RowGroup group = new RowGroup();
            if (Thrift.read(group, read(dataEnd + place.offset(), place.length(), 0)) < 0) {
                throw damagedFooter();
            }
            return group.getColumns();
        } catch (IOException | UnreadableException e) {
            throw failure("", e);
        }
    }

    /** Returns the position at which the pages end and the footer starts. */
    long dataEnd() {
        return dataEnd;
    }

    /** Reads bytes into a new array that has some spare bytes at its end. */
    byte[] read(long position, int length, int padding) throws IOException {
        byte[] bytes = new byte[length + padding];
        for (int done = 0; done < length; ) {
            int count = readAt(
                    position + done,
                    ByteBuffer.wrap(bytes, done, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length - done)));
            if (count < 0) {
                throw new UnreadableException("it became shorter while it was read. Wait until it is written.");
            }
            done += count;
        }
        return bytes;
    }

    /** Threads read a local file at the same time. The channels of other file systems have only one position. */
    private int readAt(long position, ByteBuffer into) throws IOException {
        if (channel instanceof FileChannel local) {
            return local.read(into, position);
        }
        synchronized (channel) {
            return channel.position(position).read(into);
        }
    }

    /**
     * Turns a failure of decoding into a message for the user. Any unexpected exception counts as damage, since the
     * decoders leave some range checks to Java.
     *
     * @param column the column that was being read, or ""
     */
    MillraceException failure(String column, Exception cause) {
        if (cause instanceof MillraceException known && !(cause instanceof ValueException)) {
            return known;
        }
        if (cause instanceof IOException io) {
            return MillraceException.cannot("read", path, io);
        }
        String reason = cause instanceof UnreadableException
                ? cause.getMessage()
                : "it is damaged, or uses a feature of Parquet that Millrace does not read. Have it written again.";
        String place = column.isEmpty() ? "" : ", at column " + Wording.quote(column);
        return new MillraceException("Cannot read " + path + place + ": " + reason, cause);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // Nothing was written.
        }
    }
}
