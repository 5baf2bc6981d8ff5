package io.millrace.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Identifies a step by the names that lead to it from the package, whose own path is empty. */
public record StepPath(List<Segment> segments) {
    public static final StepPath PACKAGE = new StepPath(List.of());
    public static final StepPath PROJECT = new StepPath(List.of(new Segment(Kind.PROJECT, "Project")));

    private static final String NOTE_PREFIX = "$Note::";
    private static final Pattern NAME = Pattern.compile("(?:[^\\\\/]|\\\\.)++");

    /** How a step relates to its parent. Names are unique only within a kind. */
    public enum Kind {
        CHILD,
        HANDLER,
        CONNECTION,
        NOTE,
        PROJECT
    }

    public record Segment(Kind kind, String name) {
        // Each pass of a loop looks paths up, and a record's own methods are slow until they are fully compiled.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Segment segment && kind == segment.kind && name.equals(segment.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            String escaped = name.replace("\\", "\\\\").replace("/", "\\/");
            return switch (kind) {
                case CHILD -> name.startsWith("@") || name.startsWith("$") ? "\\" + escaped : escaped;
                case HANDLER -> "@" + escaped;
                case CONNECTION -> "$Connection::" + escaped;
                case NOTE -> NOTE_PREFIX + escaped;
                case PROJECT -> "$Project";
            };
        }
    }

    public StepPath {
        segments = List.copyOf(segments);
    }

    public static StepPath of(String... names) {
        StepPath path = PACKAGE;
        for (String name : names) {
            path = path.child(name);
        }
        return path;
    }

    /** Reads the path of a task or a note outside any handler, as {@link #toString} writes it. */
    public static StepPath parse(String text) {
        StepPath path = PACKAGE;
        for (Matcher name = NAME.matcher(text); name.find(); ) {
            String plain = name.group().replaceAll("\\\\(.)", "$1");
            path = name.group().startsWith(NOTE_PREFIX)
                    ? path.plus(Kind.NOTE, plain.substring(NOTE_PREFIX.length()))
                    : path.child(plain);
        }
        return path;
    }

    public boolean isPackage() {
        return segments.isEmpty();
    }

    /** Returns whether the last segment is of that kind. */
    public boolean is(Kind kind) {
        return !isPackage() && last().kind() == kind;
    }

    public boolean isInHandler() {
        for (int i = 0; i < segments.size(); i++) {
            if (segments.get(i).kind() == Kind.HANDLER) {
                return true;
            }
        }
        return false;
    }

    /** Returns the last name; not for the package. */
    public String name() {
        return last().name();
    }

    private Segment last() {
        return segments.get(segments.size() - 1);
    }

    /** Returns the parent's path; not valid for the package. */
    public StepPath parent() {
        return new StepPath(segments.subList(0, segments.size() - 1));
    }

    public StepPath child(String name) {
        return plus(Kind.CHILD, name);
    }

    /** Takes the event's name, such as {@code OnError}. */
    public StepPath handler(String event) {
        return plus(Kind.HANDLER, event);
    }

    public StepPath connection(String name) {
        return plus(Kind.CONNECTION, name);
    }

    /** Returns the path that this step would have under another name; not for the package. */
    public StepPath renamed(String name) {
        return parent().plus(last().kind(), name);
    }

    public StepPath plus(Kind kind, String name) {
        List<Segment> longer = new ArrayList<>(segments);
        longer.add(new Segment(kind, name));
        return new StepPath(longer);
    }

    /**
     * Returns this path after the step {@code from} has moved to {@code to}. It is unchanged if it is not within that
     * step.
     */
    public StepPath afterMove(StepPath from, StepPath to) {
        if (!isWithin(from)) {
            return this;
        }
        List<Segment> moved = new ArrayList<>(to.segments);
        moved.addAll(segments.subList(from.segments.size(), segments.size()));
        return new StepPath(moved);
    }

    /** Returns whether this is the other step or lies inside it. */
    public boolean isWithin(StepPath other) {
        return segments.size() >= other.segments.size()
                && segments.subList(0, other.segments.size()).equals(other.segments);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof StepPath path) || segments.size() != path.segments.size()) {
            return false;
        }
        for (int i = segments.size() - 1; i >= 0; i--) {
            if (!segments.get(i).equals(path.segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (int i = 0; i < segments.size(); i++) {
            hash = 31 * hash + segments.get(i).hashCode();
        }
        return hash;
    }

    /** Joins the names with slashes, as in {@code Load/@OnError/Log}. A backslash escapes the next character. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < segments.size(); i++) {
            text.append(i == 0 ? "" : "/").append(segments.get(i).toString());
        }
        return text.toString();
    }
}
