package io.millrace.designer.flow;

import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.usage.Lineage;
import io.millrace.designer.canvas.Trace;
import io.millrace.designer.debug.Breakpoints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a column's lineage and the data viewers into what a canvas shows of them. */
final class Traces {
    private Traces() {}

    static Trace of(Surface surface, @Nullable Lineage lineage, Breakpoints breakpoints) {
        Map<String, String> tags = new HashMap<>();
        Set<String> way = new HashSet<>();
        if (lineage != null) {
            lineage.columns()
                    .forEach(column -> tags.merge(
                            surface.idOf(surface.root().child(column.component())),
                            column.name(),
                            (first, next) -> first + ", " + next));
            lineage.edges()
                    .forEach(edge ->
                            way.add(new Arrow(surface.root().child(edge.to().component()), edge.path()).idOn(surface)));
        }
        Set<String> viewed = surface.rootStep().filter(Step::isDataFlow).stream()
                .flatMap(flow -> surface.arrows(flow).stream())
                .filter(arrow -> arrow.link() instanceof DataPath path
                        && breakpoints.viewerAt(arrow.from(), path.output()).isPresent())
                .map(arrow -> arrow.idOn(surface))
                .collect(Collectors.toSet());
        return new Trace(tags, way, viewed);
    }
}
