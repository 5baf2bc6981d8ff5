package io.millrace.transforms.join;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import java.util.Optional;

/**
 * How the rows of two inputs are to be matched. A Lookup's input is the left, and its reference the right.
 *
 * @param duplicates how to choose one of the right rows that have a key, or empty to use them all
 * @param keepsUnmatchedRight whether right rows that matched nothing follow at the end
 */
record Matching(JoinKeys keys, Optional<Lookup.Duplicates> duplicates, boolean keepsUnmatchedRight, PairSink sink) {
    boolean follows(Lookup.Duplicates rule) {
        return duplicates.isPresent() && duplicates.get() == rule;
    }

    MillraceException repeatedKey(Batch right, int row) {
        return new MillraceException("The reference has more than one row with " + keys.describeRight(right, row)
                + ". Remove the duplicates, or set \"When a key repeats\" to first or last.");
    }
}
