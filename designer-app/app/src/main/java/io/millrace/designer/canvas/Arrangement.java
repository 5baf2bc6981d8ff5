package io.millrace.designer.canvas;

import java.awt.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lays a diagram out in rows, from the top down. The result depends only on the order of the nodes and edges, so
 * arranging a saved package again changes no line of its file.
 */
final class Arrangement {
    static final int ROW_PITCH = 120;
    /** Leaves room for a label on each branch of a fork. */
    private static final int COLUMN_PITCH = 380;

    private static final int LOOSE_PITCH = Grid.CARD_WIDTH + 60;
    private static final int LOOSE_COLUMNS = 3;

    private static final class Place {
        final String id;
        final List<Place> parents = new ArrayList<>();
        final List<Place> children = new ArrayList<>();
        int group = -1;
        int row = -1;
        int parentsWithoutRow;
        double x;
        double wish;

        Place(String id) {
            this.id = id;
        }
    }

    /** Neighbours in a row that stand shoulder to shoulder, because their wishes collide. */
    private record Huddle(int size, double left) {
        Huddle join(Huddle next) {
            int total = size + next.size;
            return new Huddle(total, (left * size + (next.left - size * COLUMN_PITCH) * next.size) / total);
        }
    }

    private Arrangement() {}

    /** Puts connected groups side by side, and the nodes without any edge in rows below them. */
    static Map<String, Point> of(Diagram diagram) {
        Map<String, Point> positions = new LinkedHashMap<>();
        List<Place> loose = new ArrayList<>();
        int left = Grid.MARGIN;
        int rows = 0;
        for (List<Place> group : groups(places(diagram))) {
            if (group.size() == 1) {
                loose.addAll(group);
                continue;
            }
            assignRows(group);
            assignColumns(group);
            double shift =
                    left - group.stream().mapToDouble(place -> place.x).min().orElseThrow();
            for (Place place : group) {
                Point position = new Point(Grid.snap(place.x + shift), Grid.MARGIN + place.row * ROW_PITCH);
                positions.put(place.id, position);
                left = Math.max(left, position.x + LOOSE_PITCH);
                rows = Math.max(rows, place.row + 1);
            }
        }
        int columns = Math.max(LOOSE_COLUMNS, (int) Math.sqrt(loose.size() / 2.0));
        for (int i = 0; i < loose.size(); i++) {
            positions.put(
                    loose.get(i).id,
                    new Point(Grid.MARGIN + i % columns * LOOSE_PITCH, Grid.MARGIN + (rows + i / columns) * ROW_PITCH));
        }
        return positions;
    }

    private static Collection<Place> places(Diagram diagram) {
        Map<String, Place> places = new LinkedHashMap<>();
        diagram.nodes().forEach(node -> places.put(node.id(), new Place(node.id())));
        for (Edge edge : diagram.edges()) {
            Place from = places.get(edge.from());
            Place to = places.get(edge.to());
            if (from != null && to != null && from != to) {
                from.children.add(to);
                to.parents.add(from);
                to.parentsWithoutRow++;
            }
        }
        return places.values();
    }

    private static List<List<Place>> groups(Collection<Place> places) {
        List<List<Place>> groups = new ArrayList<>();
        for (Place start : places) {
            if (start.group < 0) {
                Deque<Place> reached = new ArrayDeque<>(List.of(start));
                while (!reached.isEmpty()) {
                    Place place = reached.remove();
                    if (place.group < 0) {
                        place.group = groups.size();
                        reached.addAll(place.parents);
                        reached.addAll(place.children);
                    }
                }
                groups.add(new ArrayList<>());
            }
            groups.get(start.group).add(start);
        }
        return groups;
    }

    /** Puts each node one row under its lowest parent. */
    private static void assignRows(List<Place> group) {
        Deque<Place> ready = new ArrayDeque<>(
                group.stream().filter(place -> place.parentsWithoutRow == 0).toList());
        for (int done = 0; done < group.size(); done++) {
            Place place = ready.isEmpty() ? entryOfCycle(group) : ready.remove();
            place.row = 1
                    + place.parents.stream()
                            .mapToInt(parent -> parent.row)
                            .max()
                            .orElse(-1);
            for (Place child : place.children) {
                if (--child.parentsWithoutRow == 0 && child.row < 0) {
                    ready.add(child);
                }
            }
        }
    }

    private static Place entryOfCycle(List<Place> group) {
        List<Place> waiting = group.stream().filter(place -> place.row < 0).toList();
        return waiting.stream()
                .filter(place -> place.parentsWithoutRow < place.parents.size())
                .findFirst()
                .orElse(waiting.get(0));
    }

    /** Sweeps down to put children under their parents, then up to centre parents over their children; twice. */
    private static void assignColumns(List<Place> group) {
        List<List<Place>> rows = List.copyOf(group.stream()
                .collect(Collectors.groupingBy(
                        place -> place.row, TreeMap::new, Collectors.toCollection(ArrayList<Place>::new)))
                .values());
        for (int sweep = 0; sweep < 2; sweep++) {
            for (List<Place> row : rows) {
                row.forEach(place ->
                        place.wish = meanX(place, place.parents.stream().filter(other -> other.row < place.row)));
                spread(row);
            }
            for (int i = rows.size() - 2; i >= 0; i--) {
                List<Place> row = rows.get(i);
                row.forEach(place ->
                        place.wish = meanX(place, place.children.stream().filter(other -> other.row > place.row)));
                spread(row);
            }
        }
    }

    private static double meanX(Place place, Stream<Place> neighbours) {
        return neighbours.mapToDouble(neighbour -> neighbour.x).average().orElse(place.x);
    }

    /** Moves a row's nodes as near to their wishes as keeping them apart allows. */
    private static void spread(List<Place> row) {
        row.sort(Comparator.comparingDouble(place -> place.wish));
        Deque<Huddle> huddles = new ArrayDeque<>();
        for (Place place : row) {
            Huddle huddle = new Huddle(1, place.wish);
            while (!huddles.isEmpty()
                    && huddles.getLast().left() + huddles.getLast().size() * COLUMN_PITCH > huddle.left()) {
                huddle = huddles.removeLast().join(huddle);
            }
            huddles.add(huddle);
        }
        int next = 0;
        for (Huddle huddle : huddles) {
            for (int i = 0; i < huddle.size(); i++) {
                row.get(next++).x = huddle.left() + i * COLUMN_PITCH;
            }
        }
    }
}
