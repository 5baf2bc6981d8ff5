package io.millrace.api.flow;

import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Describes how a {@link Source} reads, once its settings are known: its output columns and its splits. */
public interface SourcePlan {
    /**
     * Returns the output columns. A source that learns them only in {@link Source#refresh} returns none until then, and
     * the downstream components are validated when the data flow starts.
     */
    Schema schema();

    /** Returns the outputs, for a source that has several. */
    default List<Output> outputs() {
        return List.of(Output.main(schema()));
    }

    /**
     * Lets the source refuse a data flow in which its rows would give a wrong result, by throwing a
     * {@code MillraceException}. Called once in a run, before any destination is opened.
     *
     * @param components those that its rows reach, other than through an error output
     */
    default void checkDownstream(List<DownstreamComponent> components) {}

    /**
     * Lets the source refuse the commit, by throwing a {@code MillraceException}, if the way that its rows have taken
     * would give a later run a wrong result. Called once all rows have moved.
     */
    default void checkRoutes(RowRoutes routes) {}

    /** Returns whether the rows come from more than one file or sheet. Called only during a run. */
    default boolean readsSeveralFiles() {
        return false;
    }

    /** Lists the splits of the data, such as its files, in row order. Called once, and only during a run. */
    List<Split> splits(FlowContext context) throws IOException;

    /** Returns how a cluster's executors share the reading. Without this, the driver reads the splits. */
    default Optional<Partitioning<?>> partitioning() {
        return Optional.empty();
    }

    /** Returns the files, for a source that reads Parquet. Called only in a run. */
    default Optional<ParquetInput> parquet() {
        return Optional.empty();
    }
}
