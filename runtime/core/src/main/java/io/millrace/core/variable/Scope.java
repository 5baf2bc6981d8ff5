package io.millrace.core.variable;

import io.millrace.api.Variables;
import io.millrace.api.data.Value;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that one step sees: its own, and those of the steps around it. The nearest of a name wins. */
public final class Scope implements Variables {
    private final @Nullable Scope outer;
    private final Map<String, Value> values;

    private Scope(@Nullable Scope outer, Map<String, Value> values) {
        this.outer = outer;
        this.values = Map.copyOf(values);
    }

    /** Returns the outermost scope. A parameter whose value is null has none yet. */
    public static Scope ofPackage(String packageName, Map<String, Value> parameters) {
        return new Scope(new Scope(null, parameters), Map.of("System::PackageName", Value.text(packageName)));
    }

    public Scope forTask(String taskName) {
        return new Scope(this, Map.of("System::TaskName", Value.text(taskName)));
    }

    /** Returns whether only a run will show the value under a name as an expression spells it. */
    public boolean isUnsettled(String name) {
        return find(name).filter(value -> value.object() == null).isPresent();
    }

    @Override
    public Optional<Value> find(String name) {
        Value value = values.get(name);
        return value != null || outer == null ? Optional.ofNullable(value) : outer.find(name);
    }

    @Override
    public Set<String> names() {
        Set<String> names = outer == null ? new TreeSet<>() : outer.names();
        names.addAll(values.keySet());
        return names;
    }
}
