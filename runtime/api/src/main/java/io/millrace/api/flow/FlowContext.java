package io.millrace.api.flow;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;

/** What a component can reach while rows move. Millrace implements it. */
public interface FlowContext {
    /** Fires events in the component's name. An error event fails the data flow before it commits. */
    Events events();

    /** Millrace checks between batches; only a single long call needs to check for itself. */
    Cancellation cancellation();

    /** About how many bytes of input a source should put in one chunk, to keep within the memory budget. */
    int chunkBytes();
}
