package io.millrace.api;

/**
 * Collects what validation finds. A setting is named by its key, and a part of one by a path of keys and list
 * positions such as {@code outputs/0/name}; "" stands for the whole step.
 */
public interface Problems {
    /** Reports something that keeps the package from running. Say what to do about it. */
    void error(String setting, String message);

    /** Reports something that is probably a mistake. */
    void warning(String setting, String message);
}
