package io.millrace.core.event;

/** Gets the events of a run one at a time, in order, on the run's threads. A slow listener should queue them. */
@FunctionalInterface
public interface RunListener {
    void onEvent(RunEvent event);
}
