package io.millrace.core.checkpoint.state;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The net effect of one or more steps on all variables, as a {@link VariableChange} for each. Immutable. It is a short
 * array and not a map, since every pass of a loop combines several of these.
 */
public final class VariableChanges {
    public static final VariableChanges NONE = new VariableChanges(new Entry[0]);

    private final Entry[] entries;

    /** Identifies a variable by its name and by the nesting depth, in steps and passes, of its declaration. */
    public record VariableKey(int depth, String name) {
        // A record's generated methods are linked on first use, which would delay every start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof VariableKey key && depth == key.depth && name.equals(key.name);
        }

        @Override
        public int hashCode() {
            return 31 * depth + name.hashCode();
        }
    }

    /** The change of one variable. */
    public record Entry(VariableKey variable, VariableChange change) {}

    private VariableChanges(Entry[] entries) {
        this.entries = entries;
    }

    public static VariableChanges of(VariableKey variable, VariableChange change) {
        return new VariableChanges(new Entry[] {new Entry(variable, change)});
    }

    public int size() {
        return entries.length;
    }

    /** Returns an entry. They are in the order of the variables' first changes. */
    public Entry get(int index) {
        return entries[index];
    }

    /** Returns a copy of the entries as a map. */
    public Map<VariableKey, VariableChange> all() {
        Map<VariableKey, VariableChange> all = new LinkedHashMap<>();
        for (Entry entry : entries) {
            all.put(entry.variable(), entry.change());
        }
        return all;
    }

    public VariableChanges then(VariableChanges later) {
        if (entries.length == 0 || later.entries.length == 0) {
            return entries.length == 0 ? later : this;
        }
        Entry[] both = new Entry[entries.length + later.entries.length];
        System.arraycopy(entries, 0, both, 0, entries.length);
        int size = entries.length;
        for (Entry next : later.entries) {
            int at = indexOf(next.variable());
            if (at < 0) {
                both[size++] = next;
            } else {
                both[at] = new Entry(next.variable(), entries[at].change().then(next.change()));
            }
        }
        return firstOf(both, size);
    }

    private int indexOf(VariableKey wanted) {
        for (int at = 0; at < entries.length; at++) {
            VariableKey variable = entries[at].variable();
            if (variable.depth() == wanted.depth() && variable.name().equals(wanted.name())) {
                return at;
            }
        }
        return -1;
    }

    /** Omits the variables that go out of scope with a step or pass at this depth. */
    public VariableChanges outside(int depth) {
        Entry[] lasting = new Entry[entries.length];
        int size = 0;
        for (Entry entry : entries) {
            if (entry.variable().depth() < depth) {
                lasting[size++] = entry;
            }
        }
        return size == entries.length ? this : firstOf(lasting, size);
    }

    private static VariableChanges firstOf(Entry[] entries, int size) {
        if (size == entries.length) {
            return new VariableChanges(entries);
        }
        Entry[] first = new Entry[size];
        System.arraycopy(entries, 0, first, 0, size);
        return new VariableChanges(first);
    }
}
