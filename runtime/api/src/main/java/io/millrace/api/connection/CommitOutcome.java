package io.millrace.api.connection;

/** What became of a change that cannot be taken back. */
public enum CommitOutcome {
    /** It was made. */
    COMMITTED,
    /** It was not made, and no longer can be. */
    NOT_COMMITTED,
    /** Nothing shows whether it was made. */
    UNKNOWN
}
