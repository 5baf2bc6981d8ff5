package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Wording;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.ColumnName;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Formats rows as UTF-8 on all cores, and writes them in order in the file's encoding. */
final class WritePlan implements DestinationPlan<Piece> {
    private static final int BUFFER_BYTES = 1 << 13;

    private final FlatFileDestination.Settings settings;
    private final Charset charset;
    private final Schema input;
    private final List<String> names;
    /** Pieces that have been written, which the encoders fill again. */
    private final Queue<Piece> spare = new ConcurrentLinkedQueue<>();

    WritePlan(FlatFileDestination.Settings settings, PlanContext context) {
        this.settings = settings;
        this.charset = Checks.charset(settings.encoding());
        this.input = context.input();
        this.names = settings.columns().isEmpty()
                ? input.names()
                : settings.columns().stream().map(ColumnName::name).toList();
        CharsetEncoder encoder = charset.newEncoder();
        for (String name : names) {
            if (settings.header() && !encoder.canEncode(name)) {
                context.problems().error("encoding", "The column name " + unmappable(name));
            }
        }
    }

    @Override
    public Encoder<Piece> newEncoder(FlowContext context) {
        RowFormatter formatter = new RowFormatter(settings, names.size());
        int[] indexes = names.stream().mapToInt(input::indexOf).toArray();
        CharsetEncoder encoder = charset.equals(UTF_8) ? null : charset.newEncoder();
        return batch -> {
            Column[] columns = new Column[indexes.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = batch.column(indexes[i]);
            }
            Piece piece = Objects.requireNonNullElseGet(spare.poll(), Piece::new);
            formatter.format(columns, batch.size(), piece);
            if (encoder != null && !encoder.canEncode(piece.text())) {
                refuseUnmappable(columns, batch.size(), encoder);
            }
            return piece;
        };
    }

    private void refuseUnmappable(Column[] columns, int rows, CharsetEncoder encoder) {
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < columns.length; i++) {
                if (columns[i].getObject(row) instanceof String text && !encoder.canEncode(text)) {
                    throw new RowException(row, "In column " + Wording.quote(names.get(i)) + ", " + unmappable(text));
                }
            }
        }
    }

    private String unmappable(String text) {
        return Wording.quote(text) + " cannot be written in " + charset + ". Set \"encoding\" to UTF-8.";
    }

    @Override
    public Writer<Piece> open(WriterContext context) throws IOException {
        OutputStream file = new BufferedOutputStream(context.stage(settings.path()), BUFFER_BYTES);
        // One encoder for the whole file, since some write a byte-order mark or keep a shift state.
        OutputStreamWriter transcoder = new OutputStreamWriter(file, charset.newEncoder());
        Writer<Piece> writer = new Writer<>() {
            @Override
            public void write(Piece piece) throws IOException {
                if (charset.equals(UTF_8)) {
                    file.write(piece.bytes, 0, piece.length);
                } else {
                    transcoder.write(piece.text());
                }
                spare.add(piece);
            }

            @Override
            public void prepare() throws IOException {
                transcoder.close();
            }
        };
        if (settings.header()) {
            writer.write(new RowFormatter(settings, names.size()).header(names));
        }
        return writer;
    }
}
