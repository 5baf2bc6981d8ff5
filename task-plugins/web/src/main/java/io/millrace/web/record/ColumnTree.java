package io.millrace.web.record;

import io.millrace.api.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the columns' values out of rows, and notes where the two do not meet. Any number of threads may share it. */
final class ColumnTree {
    private static final int MOST_NOTED = 12;

    private final List<RecordColumn> columns;
    private final Branch root = new Branch(FieldPath.ROOT);
    private final boolean[] met;
    private final Set<String> unread = new ConcurrentSkipListSet<>();
    private final AtomicInteger unreadCount = new AtomicInteger();

    /** A path that leads to at least one column. */
    private static final class Branch {
        final FieldPath path;
        final Map<String, Branch> children = new HashMap<>();
        final List<Integer> columns = new ArrayList<>();
        final Set<String> otherKeys = ConcurrentHashMap.newKeySet();
        boolean takesList;

        Branch(FieldPath path) {
            this.path = path;
        }
    }

    /** One row's text for each column, and the reason where there is none to be had. */
    static final class Cells {
        final @Nullable String[] texts;
        final @Nullable String[] faults;

        private Cells(int width) {
            texts = new String[width];
            faults = new String[width];
        }
    }

    ColumnTree(List<RecordColumn> columns) {
        this.columns = columns;
        this.met = new boolean[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            Branch branch = grow(columns.get(i).path());
            branch.columns.add(i);
            branch.takesList |= columns.get(i).alwaysList();
        }
        // A bare name also finds a key that is spelt just so, dots and all, and an attribute.
        for (int i = 0; i < columns.size(); i++) {
            RecordColumn column = columns.get(i);
            if (column.field().isEmpty()) {
                FieldPath path = column.path();
                addUnlessTaken(FieldPath.ROOT.plus(column.name()), i);
                addUnlessTaken(path.parent().plus(Node.ATTRIBUTE + path.last()), i);
            }
        }
    }

    private Branch grow(FieldPath path) {
        Branch branch = root;
        for (String step : path.steps()) {
            FieldPath longer = branch.path.plus(step);
            branch = branch.children.computeIfAbsent(step, absent -> new Branch(longer));
        }
        return branch;
    }

    private void addUnlessTaken(FieldPath path, int column) {
        List<Integer> there = grow(path).columns;
        if (there.isEmpty()) {
            there.add(column);
        }
    }

    Cells pick(Node row) {
        Cells cells = new Cells(columns.size());
        visit(root, row, false, cells);
        return cells;
    }

    private void visit(Branch branch, Node node, boolean insideTaken, Cells cells) {
        for (int column : branch.columns) {
            fill(column, branch, node, cells);
        }
        boolean taken = insideTaken || branch.takesList || (!branch.columns.isEmpty() && isSpeltAsJson(branch, node));
        if (!node.items().isEmpty() && !branch.children.isEmpty() && branch != root) {
            String reason = branch.path.quoted() + " is a list of "
                    + Wording.count(node.items().size(), "item")
                    + ". Set \"expand\" to it for a row per item, or read it whole into a text column.";
            forEachColumnBelow(branch, column -> cells.faults[column] = reason);
        } else if (!taken
                && branch.columns.isEmpty()
                && (node.hasValue() || !node.items().isEmpty())) {
            noteUnread(branch.path);
        }
        for (Map.Entry<String, Node> field : node.fields().entrySet()) {
            Branch child = branch.children.get(field.getKey());
            if (child != null) {
                visit(child, field.getValue(), taken, cells);
            } else if (!taken && unreadCount.get() <= MOST_NOTED && branch.otherKeys.add(field.getKey())) {
                noteUnread(branch.path.plus(field.getKey()));
            }
        }
    }

    private static boolean isSpeltAsJson(Branch branch, Node node) {
        return switch (node.kind()) {
            case LIST -> true;
            case OBJECT -> branch.path.length() > 0 || branch.children.isEmpty();
            case ELEMENT -> node.text() == null && !node.fields().isEmpty() && branch.children.isEmpty();
            default -> false;
        };
    }

    private void fill(int column, Branch branch, Node node, Cells cells) {
        if (!met[column]) {
            met[column] = true;
        }
        String text;
        if (branch.takesList && columns.get(column).alwaysList() && node.kind() != Node.Kind.NULL) {
            text = JsonText.of(Node.list(node.asItems()));
        } else {
            text = isSpeltAsJson(branch, node) ? JsonText.of(node) : node.text();
        }
        if (text != null) {
            if (cells.texts[column] != null) {
                cells.faults[column] = "Two fields fit this name. Give the path of one as the column's \"field\".";
            }
            cells.texts[column] = text;
        }
    }

    private static void forEachColumnBelow(Branch branch, Consumer<Integer> action) {
        for (Branch child : branch.children.values()) {
            child.columns.forEach(action);
            forEachColumnBelow(child, action);
        }
    }

    private void noteUnread(FieldPath path) {
        if (unreadCount.get() <= MOST_NOTED && unread.add(path.toString())) {
            unreadCount.incrementAndGet();
        }
    }

    boolean metNoColumn() {
        return IntStream.range(0, met.length).noneMatch(column -> met[column]);
    }

    /** Returns a sentence on the columns whose field no row has had so far, if there are any. */
    Optional<String> absentColumns() {
        List<String> absent = IntStream.range(0, met.length)
                .filter(column -> !met[column])
                .mapToObj(column -> columns.get(column).path().toString())
                .toList();
        return absent.isEmpty()
                ? Optional.empty()
                : Optional.of("No record has a field " + listed(absent, " or ") + "."
                        + Wording.suggest(absent.get(0), unread));
    }

    /** Returns a sentence on the fields that no column has read so far, if there are any. */
    Optional<String> unreadFields() {
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of("No column reads " + listed(unread, ", ")
                        + ". Add what you need to the columns, or turn off \"reportOtherFields\".");
    }

    private static String listed(Collection<String> names, String separator) {
        return names.stream().limit(MOST_NOTED).map(Wording::quote).collect(Collectors.joining(separator))
                + (names.size() > MOST_NOTED ? " and others" : "");
    }
}
