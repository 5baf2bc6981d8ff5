package io.millrace.web.json;

import com.fasterxml.jackson.core.JsonParser;
import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.web.record.FieldPath;
import io.millrace.web.record.MalformedLineException;
import io.millrace.web.record.MissingPathException;
import io.millrace.web.record.RecordFormat;
import io.millrace.web.record.RecordGroup;
import io.millrace.web.record.RecordLimits;
import io.millrace.web.record.RecordNode;
import io.millrace.web.record.SourceDocument;
import io.millrace.web.scan.ByteSearch;
import io.millrace.web.scan.JsonBuffer;
import io.millrace.web.scan.JsonTokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a JSON Lines file into lines that are parsed later and separately, so that a malformed line does not affect
 * the others.
 */
final class JsonLinesReader implements RecordFormat.Reader {
    private static final int BUFFER_BYTES = 1 << 16;

    private final SourceDocument document;
    private final InputStream content;
    private final FieldPath path;
    private final byte[] buffer = new byte[BUFFER_BYTES + JsonBuffer.PADDING];
    private int position;
    private int limit;
    private long number;

    JsonLinesReader(SourceDocument document, InputStream content, FieldPath path) {
        this.document = document;
        this.content = content;
        this.path = path;
    }

    @Override
    public @Nullable RecordGroup next(JsonBuffer chunk) throws IOException {
        int start = chunk.length();
        number++;
        while (position < limit || fill()) {
            int end = ByteSearch.lineFeed(buffer, position, limit);
            chunk.append(buffer, position, end);
            position = end;
            if (chunk.length() - start > RecordLimits.MAX_RECORD_BYTES) {
                throw new MillraceException(document.name() + ", line " + number + ": " + RecordLimits.TOO_LARGE);
            }
            if (position < limit) {
                position++;
                return new Line(number, chunk, start, path);
            }
            LargeAllocations.beforeValue(chunk.length() - start);
        }
        return chunk.length() == start ? null : new Line(number, chunk, start, path);
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = content.readNBytes(buffer, 0, BUFFER_BYTES);
        return limit > 0;
    }

    private static final class Line extends UnparsedJson {
        private final FieldPath path;

        Line(long number, JsonBuffer chunk, int start, FieldPath path) {
            super(number, chunk, start);
            this.path = path;
        }

        @Override
        public boolean tokenize(JsonTokenizer tokens) {
            return path.length() == 0 && super.tokenize(tokens);
        }

        @Override
        public List<RecordNode> records() {
            try (JsonParser parser = newParser(JsonNodeParser.FACTORY)) {
                JsonRecordReader reader = new JsonRecordReader(parser, path);
                List<RecordNode> records = new ArrayList<>(1);
                long weight = 0;
                for (RecordGroup group = reader.next(); group != null; group = reader.next()) {
                    records.addAll(group.records());
                    weight += group.estimatedBytes();
                    if (weight > RecordLimits.MAX_RECORD_BYTES) {
                        throw bad("The line is too large. Set \"format\" to \"document\" to read it piece by piece.");
                    }
                }
                reader.requireFound("The line");
                return records;
            } catch (MissingPathException missing) {
                throw bad(missing.getMessage());
            } catch (IOException failure) {
                throw bad(JsonNodeParser.explain(failure)
                        + (line() == 1 ? " If a record takes several lines, set \"format\" to \"document\"." : ""));
            }
        }

        private MalformedLineException bad(String reason) {
            return new MalformedLineException(text().strip(), reason);
        }
    }
}
