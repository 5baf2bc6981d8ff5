package io.millrace.api;

/** Fires events in the name of the running task or component. Safe to call from any thread. */
public interface Events {
    /** Fires OnInformation. */
    void information(String message);

    /** Fires OnWarning. */
    void warning(String message);

    /** Fires OnError. The code carries on; with its maximum error count reached, the task fails when it ends. */
    default void error(String message) {
        error(0, message);
    }

    /** As {@link #error(String)}, with a number for {@code System::ErrorCode}. */
    void error(int code, String message);

    /** Fires OnProgress with a share of the work done, from 0 to 100. */
    void progress(int percent, String message);
}
