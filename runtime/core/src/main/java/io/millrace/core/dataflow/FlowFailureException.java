package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.core.dataflow.memory.LargeClaim;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The failure of a data flow, with the component that caused it and the position of the bad row, if any. */
public final class FlowFailureException extends MillraceException {
    private final StepPath source;
    private final FailurePosition position;

    /** The position of a failure in the data: the number of the split, and the origin of the bad row within it. */
    public record FailurePosition(long split, long origin) implements Serializable {
        static final long NO_ROW = Long.MAX_VALUE;

        /** The position of a failure that no row caused. */
        public static final FailurePosition UNKNOWN = new FailurePosition(-1, NO_ROW);

        /** Returns whether this is known to be the earlier one. */
        public boolean precedes(FailurePosition other) {
            return split == other.split
                    ? other.origin != NO_ROW && origin < other.origin
                    : split >= 0 && split < other.split;
        }
    }

    public FlowFailureException(StepPath source, String message, @Nullable Throwable cause) {
        this(source, message, cause, FailurePosition.UNKNOWN);
    }

    public FlowFailureException(StepPath source, String message, @Nullable Throwable cause, FailurePosition position) {
        super(message, cause);
        this.source = source;
        this.position = position;
    }

    public StepPath source() {
        return source;
    }

    public FailurePosition position() {
        return position;
    }

    /** Calls a component's code, charging the time to that component and attributing any failure to it. */
    public static <T> T callAs(PlannedComponent component, PluginType.PluginCall<T> code) {
        PlannedComponent outer = ComponentTimer.switchTo(component);
        try {
            return component.type().call(code);
        } catch (FlowFailureException e) {
            throw e;
        } catch (MillraceException e) {
            MillraceException cause = LargeClaim.explain(e);
            throw new FlowFailureException(component.path(), cause.getMessage(), cause);
        } finally {
            ComponentTimer.switchTo(outer);
        }
    }

    /** As {@link #callAs}. */
    public static void runAs(PlannedComponent component, PluginType.PluginAction code) {
        callAs(component, () -> {
            code.run();
            return true;
        });
    }
}
