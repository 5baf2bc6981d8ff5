package io.millrace.core.checkpoint;

import io.millrace.core.commit.CommitState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of a checkpoint's entries. Neighbouring passes that have finished are merged, so it does not grow with a loop. */
final class Progress {
    /** Starts the part of a key that stands for an event handler. No task's name can. */
    static final String HANDLER = "\0";

    private final FileLedger files = new FileLedger();
    private final Map<String, Entry.Definitions> definitions = new LinkedHashMap<>();
    private final Outputs outputs = new Outputs();
    private final Node top = new Node();
    private final Map<Entry.Place, String> shapes = new LinkedHashMap<>();

    private static final class Node {
        final Map<String, Node> inside = new HashMap<>();
        final NavigableMap<Long, Entry.Passes> passes = new TreeMap<>();
        Entry.@Nullable Began began;
        Entry.@Nullable Finished finished;
        Entry.@Nullable Listed listed;
        Entry.@Nullable Intended intended;
        Entry.@Nullable Worked worked;

        Stream<Node> withInner() {
            return Stream.concat(Stream.of(this), inside.values().stream().flatMap(Node::withInner));
        }

        void collect(List<Entry.Intended> found) {
            Optional.ofNullable(intended).ifPresent(found::add);
            inside.values().forEach(node -> node.collect(found));
        }

        boolean hasCommitted() {
            return (finished != null && finished.committed())
                    || (intended != null
                            && intended.state().intent().parts().stream().anyMatch(part -> !part.repeatable()))
                    || !passes.isEmpty()
                    || inside.values().stream().anyMatch(Node::hasCommitted);
        }

        void dropLists() {
            listed = null;
            inside.values().forEach(Node::dropLists);
        }
    }

    void apply(Entry entry) {
        if (entry instanceof Entry.Began began) {
            make(began.key()).began = began;
        } else if (entry instanceof Entry.Listed listed) {
            make(listed.key()).listed = listed;
        } else if (entry instanceof Entry.Finished finished) {
            Node node = make(finished.key());
            node.finished = finished;
            node.intended = null;
            node.dropLists();
            if (finished.committed()) {
                outputs.use(finished.key());
            }
        } else if (entry instanceof Entry.Passes passes) {
            merge(make(passes.key()), passes);
            if (!outputs.isEmpty()) {
                outputs.drop(Stream.concat(passes.key().stream(), Stream.of(Long.toString(passes.first())))
                        .toList());
            }
        } else if (entry instanceof Entry.Forgotten forgotten) {
            forget(forgotten.key());
            outputs.drop(forgotten.key());
        } else if (entry instanceof Entry.Shape shape) {
            shapes.put(shape.place(), shape.digest());
        } else if (entry instanceof Entry.Intended intended) {
            make(intended.key()).intended = intended;
        } else if (entry instanceof Entry.Committed committed) {
            find(committed.key()).ifPresent(node -> advance(node, committed));
        } else if (entry instanceof Entry.Definitions defined) {
            definitions.put(defined.file(), defined);
        } else if (entry instanceof Entry.Worked worked) {
            make(worked.key()).worked = worked;
        } else if (entry instanceof Entry.Output output) {
            outputs.add(output);
        } else if (entry instanceof Entry.Cleared cleared) {
            outputs.clear(cleared);
        } else {
            files.apply((Entry.OfFiles) entry);
        }
    }

    private static void advance(Node node, Entry.Committed committed) {
        Entry.Intended old = node.intended;
        if (old != null) {
            CommitState state = old.state().at(committed.count(), committed.open());
            node.intended = state.isVoid()
                    ? null
                    : new Entry.Intended(old.key(), old.execution(), state, old.changes(), old.inputs());
        }
    }

    private Node make(List<String> key) {
        Node node = top;
        for (String segment : key) {
            node = node.inside.computeIfAbsent(segment, name -> new Node());
        }
        return node;
    }

    private Optional<Node> find(List<String> key) {
        Node node = top;
        for (int i = 0; node != null && i < key.size(); i++) {
            node = node.inside.get(key.get(i));
        }
        return Optional.ofNullable(node);
    }

    private static void merge(Node loop, Entry.Passes added) {
        loop.inside.remove(Long.toString(added.first()));
        Entry.Passes merged = added;
        Map.Entry<Long, Entry.Passes> before = loop.passes.lowerEntry(added.first());
        if (before != null && before.getValue().last() + 1 == added.first()) {
            merged = join(before.getValue(), merged);
        }
        Entry.Passes after = loop.passes.remove(added.last() + 1);
        loop.passes.put(merged.first(), after == null ? merged : join(merged, after));
    }

    private static Entry.Passes join(Entry.Passes early, Entry.Passes late) {
        return new Entry.Passes(
                early.key(), early.first(), late.last(), early.changes().then(late.changes()));
    }

    /** What holds the step is no longer finished either, but a task stays finished whatever its handler does again. */
    private void forget(List<String> key) {
        for (int length = key.size(); length >= 0; length--) {
            find(key.subList(0, length)).ifPresent(node -> node.finished = null);
            if (length > 0 && key.get(length - 1).startsWith(HANDLER)) {
                break;
            }
        }
        find(key).ifPresent(node -> {
            node.inside.clear();
            node.passes.clear();
            node.listed = null;
            node.intended = null;
            node.worked = null;
        });
    }

    boolean knows(List<String> key) {
        return find(key).isPresent();
    }

    Optional<Entry.Began> began(List<String> key) {
        return find(key).map(node -> node.began);
    }

    Optional<Entry.Finished> finished(List<String> key) {
        return find(key).map(node -> node.finished);
    }

    Optional<Entry.Listed> listed(List<String> key) {
        return find(key).map(node -> node.listed);
    }

    Optional<Entry.Intended> intended(List<String> key) {
        return find(key).map(node -> node.intended);
    }

    /** Returns the commits at and below a key whose steps have not finished. */
    List<Entry.Intended> intentsWithin(List<String> key) {
        List<Entry.Intended> found = new ArrayList<>();
        find(key).ifPresent(node -> node.collect(found));
        return found;
    }

    /** Returns whether anything at or below a key has, or may have, done what cannot be done again. */
    boolean hasCommitted(List<String> key) {
        return find(key).filter(Node::hasCommitted).isPresent();
    }

    /** Returns when a pass last changed files. A time kept for the pass itself wins. */
    Optional<Entry.Worked> lastWorkWithin(List<String> key) {
        return find(key)
                .map(node -> node.worked)
                .or(() -> find(key).stream()
                        .flatMap(Node::withInner)
                        .flatMap(node -> Stream.ofNullable(node.worked))
                        .max(Comparator.comparingLong(Entry.Worked::endMillis)));
    }

    Outputs outputs() {
        return outputs;
    }

    /** Returns the keys of the Foreach passes that have begun and not finished. */
    List<List<String>> unfinishedPasses() {
        List<List<String>> keys = new ArrayList<>();
        top.withInner()
                .forEach(loop -> Optional.ofNullable(loop.listed)
                        .ifPresent(listed -> loop.inside.keySet().stream()
                                .filter(segment -> !segment.startsWith(HANDLER))
                                .forEach(number -> keys.add(Stream.concat(listed.key().stream(), Stream.of(number))
                                        .toList()))));
        return keys;
    }

    FileLedger files() {
        return files;
    }

    Map<String, Entry.Definitions> definitions() {
        return definitions;
    }

    /** Returns a loop's runs of finished passes as they are now, by the first of each. */
    Map<Long, Entry.Passes> passes(List<String> key) {
        return find(key).map(node -> Map.copyOf(node.passes)).orElse(Map.of());
    }

    Map<Entry.Place, String> shapes() {
        return shapes;
    }

    /** Returns the fewest entries that add up to this. */
    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        shapes.forEach((place, digest) -> entries.add(new Entry.Shape(place, digest)));
        entries.addAll(definitions.values());
        entries.addAll(files.entries());
        collect(top, entries);
        entries.addAll(outputs.within(List.of()));
        return entries;
    }

    private static void collect(Node node, List<Entry> entries) {
        Optional.ofNullable(node.began).ifPresent(entries::add);
        Optional.ofNullable(node.listed).ifPresent(entries::add);
        entries.addAll(node.passes.values());
        node.inside.values().forEach(inner -> collect(inner, entries));
        Optional.ofNullable(node.finished).ifPresent(entries::add);
        Optional.ofNullable(node.intended).ifPresent(entries::add);
        Optional.ofNullable(node.worked).ifPresent(entries::add);
    }
}
