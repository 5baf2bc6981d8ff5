package io.millrace.core.event;

import java.time.Duration;

/** Words how long something took. */
public final class Durations {
    private Durations() {}

    /** Returns "0.04 s", "3.1 s", "2 min 5 s" or "1 h 10 min". */
    public static String describe(Duration duration) {
        if (duration.toHours() > 0) {
            return duration.toHours() + " h " + duration.toMinutesPart() + " min";
        }
        if (duration.toMinutes() > 0) {
            return duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
        }
        // Not String.format, which would take longer than many a task in a loop.
        long hundredths = duration.toMillisPart() / 10;
        return duration.toSeconds() + "." + hundredths / 10 + (duration.toSeconds() > 0 ? "" : hundredths % 10) + " s";
    }
}
