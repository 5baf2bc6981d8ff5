package io.millrace.web.record;

import java.util.List;

/** Records that have been cut from a document. What work is left in opening them can be done on any thread. */
public interface Parcel {
    /** Returns the line on which they start. */
    long line();

    /** Returns about how many bytes of memory they hold. */
    long weight();

    /** Returns the records, or throws {@link BadRecord}. */
    List<Node> open();

    /** One record that is parsed already. */
    record Parsed(long line, long weight, Node node) implements Parcel {
        @Override
        public List<Node> open() {
            return List.of(node);
        }
    }
}
