package io.millrace.core.staging;

import java.util.function.Consumer;

/** Lets a test end the process at each step of the commit protocol. */
public final class CrashPoints {
    private static volatile Consumer<String> listener = point -> {};

    private CrashPoints() {}

    public static void listen(Consumer<String> onPoint) {
        listener = onPoint;
    }

    public static void reach(String point) {
        listener.accept(point);
    }
}
