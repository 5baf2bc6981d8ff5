package io.millrace.core.results;

/**
 * What has happened in a step and everything inside it, be that still in the tree or not.
 *
 * @param rows those that the sources of data flows have read
 */
public record Totals(long rows, long warnings, long errors) {
    public static final Totals NONE = new Totals(0, 0, 0);

    Totals plus(Totals more) {
        return new Totals(rows + more.rows, warnings + more.warnings, errors + more.errors);
    }
}
