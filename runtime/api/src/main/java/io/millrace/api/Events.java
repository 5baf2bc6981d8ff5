package io.millrace.api;

/** Fires events in the name of the running task or component. Safe to call from any thread. */
public interface Events {
    /** Fires OnInformation. */
    void information(String message);

    /** Fires OnWarning. */
    void warning(String message);

    /** Fires OnError. The code carries on, and the task fails when it ends. */
    void error(String message);

    /** Fires OnProgress with a share of the work done, from 0 to 100. */
    void progress(int percent, String message);
}
