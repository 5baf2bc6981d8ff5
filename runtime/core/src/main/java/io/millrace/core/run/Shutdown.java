package io.millrace.core.run;

/**
 * The two signals of a run that is ended from outside, as by SIGTERM: its work stops first, and its last handlers later.
 */
record Shutdown(StopSignal work, StopSignal handlers) {
    boolean isUnderWay() {
        return work.isCancelled() && !handlers.isCancelled();
    }
}
