package io.millrace.designer.canvas;

import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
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
    /** Leaves room for a label on each branch of a fork. */
    private static final int COLUMN_GAP = 160;

    private static final int LOOSE_GAP = 60;
    private static final int LOOSE_COLUMNS = 3;

    private static final class Place {
        final String id;
        final Dimension size;
        final List<Place> parents = new ArrayList<>();
        final List<Place> children = new ArrayList<>();
        int group = -1;
        int row = -1;
        int parentsWithoutRow;
        /** The centre. */
        double x;

        double wish;

        Place(String id, Dimension size) {
            this.id = id;
            this.size = size;
        }

        double left() {
            return x - size.width / 2.0;
        }
    }

    /** Neighbours in a row that stand shoulder to shoulder, because their wishes collide. */
    private record Huddle(int size, double left, double width) {
        Huddle join(Huddle next) {
            int total = size + next.size;
            return new Huddle(total, (left * size + (next.left - width) * next.size) / total, width + next.width);
        }
    }

    private Arrangement() {}

    /** Returns a position for every node of every level. */
    static Map<String, Point> of(Diagram diagram) {
        Nesting nesting = new Nesting(diagram);
        Map<String, Point> positions = new LinkedHashMap<>();
        // A container brings its own padding.
        nesting.measure((parent, siblings) ->
                        level(places(siblings, nesting.edgesIn(parent)), parent == null ? Grid.MARGIN : 0))
                .forEach((id, bounds) -> positions.put(id, bounds.getLocation()));
        return positions;
    }

    /** Puts connected groups side by side, and the nodes without any edge in rows below them. */
    private static Map<String, Point> level(Collection<Place> places, int margin) {
        Map<String, Point> positions = new LinkedHashMap<>();
        List<Place> loose = new ArrayList<>();
        int left = margin;
        int below = margin;
        for (List<Place> group : groups(places)) {
            if (group.size() == 1) {
                loose.addAll(group);
                continue;
            }
            assignRows(group);
            List<List<Place>> rows = rowsOf(group);
            assignColumns(rows);
            double shift = left - group.stream().mapToDouble(Place::left).min().orElseThrow();
            int top = margin;
            for (List<Place> row : rows) {
                for (Place place : row) {
                    Point position = new Point(Grid.snap(place.left() + shift), top);
                    positions.put(place.id, position);
                    left = Math.max(left, Grid.snap(position.x + place.size.width + LOOSE_GAP));
                }
                top = nextRow(top, row);
            }
            below = Math.max(below, top);
        }
        int columns = Math.max(LOOSE_COLUMNS, (int) Math.sqrt(loose.size() / 2.0));
        for (int first = 0; first < loose.size(); first += columns) {
            List<Place> row = loose.subList(first, Math.min(loose.size(), first + columns));
            int x = margin;
            for (Place place : row) {
                positions.put(place.id, new Point(x, below));
                x = Grid.snap(x + place.size.width + LOOSE_GAP);
            }
            below = nextRow(below, row);
        }
        return positions;
    }

    private static int nextRow(int top, List<Place> row) {
        return Grid.rowUnder(
                top + row.stream().mapToInt(place -> place.size.height).max().orElseThrow());
    }

    private static Collection<Place> places(Map<String, Rectangle> siblings, List<Edge> edges) {
        Map<String, Place> places = new LinkedHashMap<>();
        siblings.forEach((id, bounds) -> places.put(id, new Place(id, bounds.getSize())));
        for (Edge edge : edges) {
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

    private static List<List<Place>> rowsOf(List<Place> group) {
        return List.copyOf(group.stream()
                .collect(Collectors.groupingBy(
                        place -> place.row, TreeMap::new, Collectors.toCollection(ArrayList<Place>::new)))
                .values());
    }

    /** Sweeps down to put children under their parents, then up to centre parents over their children; twice. */
    private static void assignColumns(List<List<Place>> rows) {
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
            Huddle huddle = new Huddle(1, place.wish - place.size.width / 2.0, place.size.width + COLUMN_GAP);
            while (!huddles.isEmpty()
                    && huddles.getLast().left() + huddles.getLast().width() > huddle.left()) {
                huddle = huddles.removeLast().join(huddle);
            }
            huddles.add(huddle);
        }
        int next = 0;
        for (Huddle huddle : huddles) {
            double left = huddle.left();
            for (int i = 0; i < huddle.size(); i++) {
                Place place = row.get(next++);
                place.x = left + place.size.width / 2.0;
                left += place.size.width + COLUMN_GAP;
            }
        }
    }
}
