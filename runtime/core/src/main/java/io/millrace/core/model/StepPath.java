package io.millrace.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Identifies a step by the names that lead to it from the package, whose own path is empty. */
public record StepPath(List<String> names) {
    public static final StepPath PACKAGE = new StepPath(List.of());

    public StepPath {
        names = List.copyOf(names);
    }

    public static StepPath of(String... names) {
        return new StepPath(List.of(names));
    }

    public boolean isPackage() {
        return names.isEmpty();
    }

    /** Returns the last name; not for the package. */
    public String name() {
        return names.get(names.size() - 1);
    }

    /** Returns the path of what holds this step; not for the package. */
    public StepPath parent() {
        return new StepPath(names.subList(0, names.size() - 1));
    }

    public StepPath child(String name) {
        List<String> longer = new ArrayList<>(names);
        longer.add(name);
        return new StepPath(longer);
    }

    /** Returns whether this is the other step or lies inside it. */
    public boolean isWithin(StepPath other) {
        return names.size() >= other.names.size()
                && names.subList(0, other.names.size()).equals(other.names);
    }

    /** Joins the names with slashes, putting a backslash before a slash or backslash in a name. */
    @Override
    public String toString() {
        return names.stream()
                .map(name -> name.replace("\\", "\\\\").replace("/", "\\/"))
                .collect(Collectors.joining("/"));
    }
}
