package io.millrace.duckdb.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.FlowContext;
import io.millrace.duckdb.parquet.format.LittleEndian;
import io.millrace.duckdb.parquet.format.Thrift;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Parquet file. It collects rows into a row group, and while it collects the next, other threads encode the
 * columns of the full one.
 */
public final class ParquetWriter implements DestinationPlan.Writer<List<PlainColumn>> {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    private static final int GROUP_ROWS = 122_880;
    private static final long MIN_GROUP_BYTES = 1 << 20;
    private static final long MAX_GROUP_BYTES = 32 << 20;

    /** With less for each column, a wide file would be mostly metadata. */
    private static final long MIN_CHUNK_BYTES = 4 << 10;

    /** Two groups with room to grow, and what they are encoded to. */
    private static final int GROUPS_IN_MEMORY = 5;

    private final List<ColumnFormat> formats;
    private final CompressionCodec codec;
    private final OutputStream out;
    private final FlowContext context;
    private final long reserved;
    private final long groupBytes;
    private final Queue<ChunkEncoder> idleEncoders = new ConcurrentLinkedQueue<>();
    private final List<Future<ColumnMetaData>> pending = new ArrayList<>();
    private final RowGroupList groups;
    private @Nullable ExecutorService threads;
    private List<ColumnBuffer> filling;
    private List<ColumnBuffer> encoding;
    private long filledBytes;
    private int filledRows;
    private long totalRows;
    private long position;

    /** {@code codec} is the name that Parquet gives the compression. */
    public ParquetWriter(List<ColumnFormat> formats, String codec, OutputStream out, FlowContext context) {
        this.formats = formats;
        this.codec = CompressionCodec.valueOf(codec);
        this.out = out;
        this.context = context;
        this.groups = new RowGroupList(context);
        this.filling = formats.stream().map(ColumnBuffer::new).toList();
        this.encoding = formats.stream().map(ColumnBuffer::new).toList();
        long wanted = Math.min(context.memory().limit() / 3, GROUPS_IN_MEMORY * MAX_GROUP_BYTES);
        while (wanted > 0 && !context.memory().tryReserve(wanted)) {
            wanted /= 2;
        }
        this.reserved = wanted;
        long least = Math.min(formats.size() * MIN_CHUNK_BYTES, context.memory().limit() / 4);
        this.groupBytes = Math.max(Math.max(MIN_GROUP_BYTES, least), reserved / GROUPS_IN_MEMORY);
    }

    @Override
    public void write(List<PlainColumn> piece) throws IOException {
        LargeAllocations.beforeBuffers(GROUPS_IN_MEMORY * filledBytes - reserved);
        for (int i = 0; i < piece.size(); i++) {
            PlainColumn column = piece.get(i);
            filling.get(i).add(column);
            filledBytes += column.size() + column.levels().length;
        }
        filledRows += piece.get(0).levels().length;
        if (filledRows >= GROUP_ROWS || filledBytes >= groupBytes) {
            if (threads == null && context.threads() > 1) {
                threads = Executors.newFixedThreadPool(context.threads(), work -> {
                    Thread thread = new Thread(work, "Parquet encoder");
                    thread.setDaemon(true);
                    return thread;
                });
            }
            startEncoding();
        }
    }

    private void startEncoding() throws IOException {
        writeEncodedGroup();
        List<ColumnBuffer> full = filling;
        filling = encoding;
        encoding = full;
        filledRows = 0;
        filledBytes = 0;
        for (ColumnBuffer column : full) {
            FutureTask<ColumnMetaData> task = new FutureTask<>(() -> encode(column));
            pending.add(task);
            if (threads == null) {
                task.run();
            } else {
                threads.execute(task);
            }
        }
    }

    private ColumnMetaData encode(ColumnBuffer column) throws IOException {
        ChunkEncoder encoder = Objects.requireNonNullElseGet(idleEncoders.poll(), () -> new ChunkEncoder(codec));
        ColumnMetaData metadata = encoder.encode(column);
        idleEncoders.add(encoder);
        return metadata;
    }

    /** Waits for the group that is being encoded, if there is one, and writes it. */
    private void writeEncodedGroup() throws IOException {
        if (position == 0) {
            append(MAGIC, MAGIC.length);
        }
        if (pending.isEmpty()) {
            return;
        }
        long start = position;
        long rows = encoding.get(0).end().rows();
        long uncompressed = 0;
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnBuffer column : encoding) {
            ColumnMetaData metadata = await(pending.get(chunks.size()));
            if (metadata.getData_page_offset() > 0) {
                metadata.setDictionary_page_offset(position);
            }
            metadata.setData_page_offset(position + metadata.getData_page_offset());
            uncompressed += metadata.getTotal_uncompressed_size();
            chunks.add(new ColumnChunk(0).setMeta_data(metadata));
            append(column.chunk.array(), column.chunk.size());
            column.clear();
        }
        pending.clear();
        totalRows += rows;
        groups.append(new RowGroup(chunks, uncompressed, rows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
    }

    private static ColumnMetaData await(Future<ColumnMetaData> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            // The engine explains running out of memory.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IOException(e.getCause());
        }
    }

    private void append(byte[] bytes, int length) throws IOException {
        out.write(bytes, 0, length);
        position += length;
    }

    @Override
    public void prepare() throws IOException {
        if (filledRows > 0) {
            startEncoding();
        }
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(formats.size()));
        formats.forEach(format -> schema.add(format.element()));
        writeEncodedGroup();
        FileMetaData footer = new FileMetaData(1, schema, totalRows, groups)
                .setCreated_by("millrace version 1")
                .setColumn_orders(Collections.nCopies(formats.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        long length = Thrift.write(footer, buffered);
        if (length > Integer.MAX_VALUE) {
            throw new MillraceException("The file has more row groups than a Parquet footer can list. Give the run"
                    + " more with --memory, which makes them larger, or write several files.");
        }
        byte[] tail = new byte[Integer.BYTES];
        LittleEndian.putInt(tail, 0, (int) length);
        buffered.write(tail);
        buffered.write(MAGIC);
        buffered.flush();
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public void close() {
        if (threads != null) {
            threads.shutdownNow();
        }
        context.memory().release(reserved);
        groups.close();
    }
}
