package io.millrace.database.load;

/** A batch in the form in which one kind of {@link Sender} takes it. */
public sealed interface EncodedRows permits CopyData, BoundRows {
    /** Returns the number of rows. */
    int size();

    /** Returns about how much memory they take. */
    long bytes();
}
