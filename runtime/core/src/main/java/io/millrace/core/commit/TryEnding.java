package io.millrace.core.commit;

/** How a try has ended. */
public enum TryEnding {
    SUCCEEDED,
    /** It has said that its work was not done. */
    FAILED,
    /** It was stopped, or could not say what became of its work. */
    CUT_SHORT
}
