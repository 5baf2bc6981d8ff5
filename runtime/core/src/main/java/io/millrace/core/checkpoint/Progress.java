package io.millrace.core.checkpoint;

import io.millrace.core.commit.CommitState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of a checkpoint's entries. Neighbouring passes that have finished are merged, so it does not grow with a loop. */
final class Progress {
    /** Starts the part of a key that stands for an event handler. No task's name can. */
    static final String HANDLER = "\0";

    private final FileLedger files = new FileLedger();
    private final Map<String, Entry.Definitions> definitions = new LinkedHashMap<>();
    private final Map<String, Set<List<String>>> replacers = new HashMap<>();
    private final Node top = new Node();
    private final Map<Entry.Place, String> shapes = new LinkedHashMap<>();

    private static final class Node {
        final Map<String, Node> inside = new HashMap<>();
        final NavigableMap<Long, Entry.Passes> passes = new TreeMap<>();
        Entry.@Nullable Began began;
        Entry.@Nullable Finished finished;
        Entry.@Nullable Listed listed;
        Entry.@Nullable Intended intended;
        Entry.@Nullable SideEffect sideEffect;
        final Map<String, Entry.Replaced> replaced = new HashMap<>();

        boolean isSkipped() {
            return finished != null
                    || (intended != null
                            && intended.state().isComplete()
                            && intended.state().intent().finishesStep());
        }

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
        } else if (entry instanceof Entry.Passes passes) {
            merge(make(passes.key()), passes);
        } else if (entry instanceof Entry.Forgotten forgotten) {
            forget(forgotten.key());
        } else if (entry instanceof Entry.Shape shape) {
            shapes.put(shape.place(), shape.digest());
        } else if (entry instanceof Entry.Intended intended) {
            make(intended.key()).intended = intended;
        } else if (entry instanceof Entry.Committed committed) {
            find(committed.key()).ifPresent(node -> advance(node, committed));
        } else if (entry instanceof Entry.Definitions defined) {
            definitions.put(defined.file(), defined);
        } else if (entry instanceof Entry.SideEffect ended) {
            make(ended.key()).sideEffect = ended;
        } else if (entry instanceof Entry.Replaced replaced) {
            replace(replaced);
        } else {
            files.apply((Entry.OfFiles) entry);
        }
    }

    private void replace(Entry.Replaced now) {
        make(now.key()).replaced.put(now.target(), now);
        if (now.lost()) {
            return;
        }
        Set<List<String>> keys = replacers.computeIfAbsent(now.target(), target -> new HashSet<>());
        for (List<String> key : List.copyOf(keys)) {
            if (areInOtherPasses(key, now.key())) {
                keys.remove(key);
                find(key)
                        .ifPresent(node -> node.replaced.computeIfPresent(
                                now.target(), (target, old) -> new Entry.Replaced(key, old.task(), target, true)));
            }
        }
        keys.add(now.key());
    }

    private static boolean areInOtherPasses(List<String> one, List<String> other) {
        int at = Arrays.mismatch(one.toArray(), other.toArray());
        return at >= 0
                && at < Math.min(one.size(), other.size())
                && (one.get(at) + other.get(at)).chars().allMatch(Character::isDigit);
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
            node.sideEffect = null;
            node.replaced.clear();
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

    /** Returns what a step at or below a key has made and will not make again, and another pass has replaced. */
    Optional<Entry.Replaced> lostWithin(List<String> key) {
        return find(key).stream()
                .flatMap(Node::withInner)
                .filter(Node::isSkipped)
                .flatMap(node -> node.replaced.values().stream())
                .filter(Entry.Replaced::lost)
                .min(Comparator.comparing(Entry.Replaced::task));
    }

    /** Returns the last side effect at or below a key that will not be made again. */
    Optional<Entry.SideEffect> lastSideEffectWithin(List<String> key) {
        return find(key).stream()
                .flatMap(Node::withInner)
                .filter(Node::isSkipped)
                .flatMap(node -> Stream.ofNullable(node.sideEffect))
                .max(Comparator.comparingLong(Entry.SideEffect::endMillis));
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
        return entries;
    }

    private static void collect(Node node, List<Entry> entries) {
        Optional.ofNullable(node.began).ifPresent(entries::add);
        Optional.ofNullable(node.listed).ifPresent(entries::add);
        entries.addAll(node.passes.values());
        node.inside.values().forEach(inner -> collect(inner, entries));
        Optional.ofNullable(node.finished).ifPresent(entries::add);
        Optional.ofNullable(node.intended).ifPresent(entries::add);
        Optional.ofNullable(node.sideEffect).ifPresent(entries::add);
        entries.addAll(node.replaced.values());
    }
}
