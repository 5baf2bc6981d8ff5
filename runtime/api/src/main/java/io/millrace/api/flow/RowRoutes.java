package io.millrace.api.flow;

import java.util.List;

/** Where the rows of one source have gone in a run of its data flow. Error outputs count like any other. */
public interface RowRoutes {
    /** Returns the components that its outputs lead to, directly or through other components. */
    List<DownstreamComponent> components();

    /** Returns whether a destination would hold rows twice if it got them again, as one that appends does. */
    boolean addsRows(DownstreamComponent component);

    /** Returns whether a component may have got rows that none of the given destinations has written. */
    boolean bypasses(DownstreamComponent component, List<DownstreamComponent> destinations);
}
