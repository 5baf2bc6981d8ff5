package io.millrace.designer.debug;

import io.millrace.core.debug.Breakpoint;
import io.millrace.core.debug.DataViewer;
import io.millrace.core.debug.Debugger;
import io.millrace.core.debug.LineBreakpoints;
import io.millrace.core.model.StepPath;
import io.millrace.designer.workspace.PackageDocument;
import java.awt.Component;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;

/**
 * Holds the breakpoints and data viewers of an open package. They are personal, so they are not saved with it. Event
 * thread only.
 */
public final class Breakpoints {
    private final List<Runnable> listeners = new ArrayList<>();
    private List<Breakpoint> all = List.of();
    private List<DataViewer> viewers = List.of();
    private final Map<StepPath, LineBreakpoints> lines = new HashMap<>();
    private int generation;

    public Breakpoints(PackageDocument document) {
        // The old path keeps its breakpoints too, in case the move is undone.
        document.selection().onStepMoved(this::moveLines);
        document.selection()
                .onStepMoved((from, to) -> viewers = Stream.concat(
                                viewers.stream()
                                        .filter(viewer -> !viewer.component().isWithin(to)),
                                viewers.stream()
                                        .filter(viewer -> viewer.component().isWithin(from))
                                        .map(viewer -> new DataViewer(
                                                viewer.component().afterMove(from, to),
                                                viewer.output(),
                                                viewer.condition())))
                        .toList());
        document.selection()
                .onStepMoved((from, to) -> replace(Stream.concat(
                                all.stream().filter(point -> !point.step().isWithin(to)),
                                all.stream()
                                        .filter(point -> point.step().isWithin(from))
                                        .map(point -> new Breakpoint(
                                                point.step().afterMove(from, to),
                                                point.on(),
                                                point.rule(),
                                                point.count(),
                                                point.condition())))
                        .toList()));
        document.onChange(() -> {
            if (generation != document.generation()) {
                generation = document.generation();
                all = List.of();
                viewers = List.of();
                lines.clear();
            }
        });
    }

    private void moveLines(StepPath from, StepPath to) {
        lines.keySet().removeIf(step -> step.isWithin(to));
        Map.copyOf(lines).forEach((step, marked) -> lines.put(step.afterMove(from, to), marked));
    }

    /** Makes these the breakpoints of the editors that are opened from inside a component. */
    public void offerIn(JComponent area) {
        area.putClientProperty(Breakpoints.class, this);
    }

    static Optional<Breakpoints> around(Component near) {
        for (Component area = near; area != null; area = area.getParent()) {
            if (area instanceof JComponent part
                    && part.getClientProperty(Breakpoints.class) instanceof Breakpoints found) {
                return Optional.of(found);
            }
        }
        return Optional.empty();
    }

    /** Calls the listener after each change. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    void removeListener(Runnable listener) {
        listeners.remove(listener);
    }

    public List<Breakpoint> all() {
        return all;
    }

    public List<Breakpoint> on(StepPath step) {
        return all.stream().filter(point -> point.step().equals(step)).toList();
    }

    /** Returns whether a step has a breakpoint, on an event or in its script. */
    public boolean isMarked(StepPath step) {
        return lines.containsKey(step) || !on(step).isEmpty();
    }

    /** Removes a step's breakpoints or, if it has none, sets one before it. */
    public void toggle(StepPath step) {
        boolean marked = isMarked(step);
        lines.remove(step);
        set(step, marked ? List.of() : List.of(Breakpoint.before(step)));
    }

    /** Returns the steps whose scripts have breakpoints. */
    public Set<StepPath> scripts() {
        return Set.copyOf(lines.keySet());
    }

    LineBreakpoints linesOf(StepPath step) {
        return lines.getOrDefault(step, LineBreakpoints.NONE);
    }

    void setLines(StepPath step, LineBreakpoints marked) {
        if (marked.lines().isEmpty()) {
            lines.remove(step);
        } else {
            lines.put(step, marked);
        }
        replace(all);
    }

    void set(StepPath step, List<Breakpoint> points) {
        replace(Stream.concat(all.stream().filter(point -> !point.step().equals(step)), points.stream())
                .toList());
    }

    public List<DataViewer> viewers() {
        return viewers;
    }

    public Optional<DataViewer> viewerAt(StepPath component, String output) {
        return viewers.stream().filter(viewer -> viewer.isAt(component, output)).findFirst();
    }

    /** Sets the condition of the data viewer at an output, or removes the viewer for null. */
    void setViewer(StepPath component, String output, @Nullable String condition) {
        viewers = Stream.concat(
                        viewers.stream().filter(viewer -> !viewer.isAt(component, output)),
                        Stream.ofNullable(condition).map(text -> new DataViewer(component, output, text)))
                .toList();
        replace(all);
    }

    /** Passes the breakpoints and data viewers to a run's debugger. */
    public void applyTo(Debugger debugger) {
        debugger.setBreakpoints(all);
        debugger.setViewers(viewers);
        debugger.setLineBreakpoints(lines);
    }

    public void clear() {
        lines.clear();
        viewers = List.of();
        replace(List.of());
    }

    private void replace(List<Breakpoint> changed) {
        all = changed;
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
