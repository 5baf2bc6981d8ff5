package io.millrace.core.usage;

import io.millrace.api.flow.Output;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.validation.Validation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Where a column's values come from and go to in a data flow, as far as settings show it. A script may use any column it lists. */
public final class Lineage {
    private final Map<String, FlowColumns> components = new LinkedHashMap<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Set<Edge> lit = new LinkedHashSet<>();
    private final Column chosen;

    /** A column as it leaves a component, or as a destination writes it. */
    public record Column(String component, String name) {}

    /** One column feeds another, along a path. */
    public record Edge(Column from, DataPath path, Column to) {}

    private Lineage(Column chosen) {
        this.chosen = chosen;
    }

    /** Traces a column of a component back to its sources and on to its destinations. */
    public static Lineage of(
            Step flow, StepPath component, String column, PluginCatalog catalog, Validation validation) {
        Lineage lineage = new Lineage(new Column(component.name(), column));
        for (Step each : flow.children()) {
            lineage.components.put(
                    each.name(), new FlowColumns(each, component.renamed(each.name()), catalog, validation));
        }
        lineage.components.values().forEach(lineage::addEdges);
        lineage.spread(true);
        lineage.spread(false);
        return lineage;
    }

    /** Returns the steps of the way, those toward the sources first. */
    public List<Edge> edges() {
        return List.copyOf(lit);
    }

    /** Returns the names of the components on the way. */
    public Set<String> components() {
        Set<String> names = new LinkedHashSet<>(Set.of(chosen.component()));
        lit.forEach(
                edge -> names.addAll(List.of(edge.from().component(), edge.to().component())));
        return names;
    }

    /** Returns the columns on the way, the traced one first. */
    public Set<Column> columns() {
        Set<Column> columns = new LinkedHashSet<>(Set.of(chosen));
        lit.forEach(edge -> columns.addAll(List.of(edge.from(), edge.to())));
        return columns;
    }

    /** Lists the settings, expressions and lines of code that name the column, or one that it feeds or is fed by. */
    public List<Mention> mentions() {
        List<Mention> found = new ArrayList<>();
        Set<Column> columns = columns();
        for (FlowColumns reader : components.values()) {
            List<Mention> all = Mentions.in(reader.component(), reader.path(), reader.catalog());
            List<Optional<DataPath>> feeds = reader.feeds();
            for (int input = 0; input < feeds.size(); input++) {
                for (Column column : columns) {
                    if (feeds.get(input)
                            .filter(feed -> feed.from().equals(column.component()))
                            .isPresent()) {
                        found.addAll(named(reader, input, column.name()));
                        found.addAll(Usages.inCode(all, column.name()));
                    }
                }
            }
        }
        return found.stream().distinct().toList();
    }

    private static List<Mention> named(FlowColumns reader, int input, String name) {
        return reader.mentions().stream()
                .filter(mention -> mention.input() == input && mention.name().equals(name))
                .toList();
    }

    private void spread(boolean upstream) {
        for (Queue<Column> open = new ArrayDeque<>(List.of(chosen)); !open.isEmpty(); ) {
            Column column = open.remove();
            for (Edge edge : edges) {
                if ((upstream ? edge.to() : edge.from()).equals(column) && lit.add(edge)) {
                    open.add(upstream ? edge.from() : edge.to());
                }
            }
        }
    }

    private record Origin(int input, String name) {}

    private void addEdges(FlowColumns component) {
        List<Optional<DataPath>> feeds = component.feeds();
        List<Mention> mentions = component.mentions();
        for (String column : columnsOf(component, mentions)) {
            for (Origin origin : originsOf(column, component, mentions)) {
                if (component.input(origin.input()).contains(origin.name())) {
                    feeds.get(origin.input())
                            .ifPresent(feed -> edges.add(new Edge(
                                    new Column(feed.from(), origin.name()),
                                    feed,
                                    new Column(component.component().name(), column))));
                }
            }
        }
    }

    /** A destination that names no column writes them all. */
    private static List<String> columnsOf(FlowColumns component, List<Mention> mentions) {
        boolean isDestination = component.outputs().stream().map(Output::name).allMatch(Output.ERROR::equals);
        Stream<String> given = component.outputs().stream().flatMap(output -> output.schema().names().stream());
        Stream<String> written = mentions.isEmpty()
                ? component.input(0).names().stream()
                : mentions.stream().map(Mention::name);
        return (isDestination ? Stream.concat(written, given) : given)
                .distinct()
                .toList();
    }

    private static List<Origin> originsOf(String column, FlowColumns component, List<Mention> mentions) {
        boolean namesAnOutput = component.outputs().stream().map(Output::name).anyMatch(column::equals);
        List<List<String>> rows = namesAnOutput ? List.of() : component.rowsMaking(column);
        if (!rows.isEmpty()) {
            return originsOf(rows.get(rows.size() - 1), component, mentions);
        }
        List<Origin> same = new ArrayList<>();
        List<Origin> alike = new ArrayList<>();
        for (int input = 0; input < component.feeds().size(); input++) {
            for (String name : component.input(input).names()) {
                if (name.equals(column) && (same.isEmpty() || mentions.isEmpty())) {
                    same.add(new Origin(input, name));
                } else if (column.endsWith("_" + name) || column.endsWith("." + name)) {
                    alike.add(new Origin(input, name));
                }
            }
        }
        if (!same.isEmpty() || !alike.isEmpty()) {
            return same.isEmpty() ? alike.subList(alike.size() - 1, alike.size()) : same;
        }
        return mentions.stream()
                .map(mention -> new Origin(mention.input(), mention.name()))
                .distinct()
                .toList();
    }

    private static List<Origin> originsOf(List<String> row, FlowColumns component, List<Mention> mentions) {
        return mentions.stream()
                .filter(mention -> mention.pointer().size() > row.size()
                        && mention.pointer().subList(0, row.size()).equals(row))
                .flatMap(mention -> component
                        .madeAbove(mention)
                        .map(above -> originsOf(above, component, mentions).stream())
                        .orElseGet(() -> Stream.of(new Origin(mention.input(), mention.name()))))
                .distinct()
                .toList();
    }
}
