package io.millrace.api.flow;

import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.List;

/** A source with its settings settled. */
public interface SourcePlan {
    /**
     * Returns the columns of the rows. A source that learns them only in {@link Source#refresh} returns none until then,
     * and the components after it are checked when the data flow starts.
     */
    Schema schema();

    /** Returns the outputs, for a source that has several. */
    default List<Output> outputs() {
        return List.of(Output.main(schema()));
    }

    /** Lists the parts of the data, such as files, in the order of their rows. Called once, in a run. */
    List<Split> splits(FlowContext context) throws IOException;
}
