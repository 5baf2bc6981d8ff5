package io.millrace.core.dataflow;

import java.util.function.Consumer;

/** The transaction that the databases which a data flow writes have in common. Inside a container's, that one decides. */
public interface FlowDatabases {
    /** Notes a connection that a component writes, before any component has opened it. */
    void willWrite(String connection);

    /** Commits, and hands over a few words for each database that has its new rows; or throws. */
    void commit(Consumer<String> committed);

    /** Undoes what has been written. What is written after that can be committed. */
    void rollBack();
}
