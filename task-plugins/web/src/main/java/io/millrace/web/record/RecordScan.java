package io.millrace.web.record;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

/** Goes through records on the calling thread, to learn about them before any row moves. */
public final class RecordScan {
    private RecordScan() {}

    /**
     * Hands over records until there are no more or at least {@code most} have been met, and returns how many those were.
     *
     * @param onFault gets the message for each bad line
     */
    public static long run(
            RecordOptions options,
            List<Document> documents,
            long most,
            Consumer<Node> onRecord,
            Consumer<String> onFault) {
        FieldPath path = FieldPath.parse(options.recordPath().strip());
        long count = 0;
        for (Document document : documents) {
            try (InputStream content = document.open()) {
                RecordFormat.Reader reader = options.format().read(document, content, path);
                while (count < most) {
                    Parcel parcel = reader.next();
                    if (parcel == null) {
                        break;
                    }
                    try {
                        List<Node> records = parcel.open();
                        records.forEach(onRecord);
                        count += records.size();
                    } catch (BadRecord bad) {
                        onFault.accept(document.name() + ", line " + parcel.line() + ": " + bad.getMessage());
                    }
                }
            } catch (IOException e) {
                throw document.unreadable(e);
            }
        }
        return count;
    }
}
