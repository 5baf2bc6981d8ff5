package io.millrace.excel;

/**
 * What one cell holds.
 *
 * @param column counted from 0
 * @param text the value as {@link TextParser} reads it
 * @param stored for a number, however it is shown, all the digits that the file has; otherwise ""
 * @param computed whether a formula gave it
 */
record Cell(int column, Kind kind, String text, String stored, boolean computed) {
    enum Kind {
        TEXT,
        NUMBER,
        /** A number that its format fills up with zeros, as a postcode's does. */
        PADDED,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        DURATION,
        /** Such as #N/A. */
        ERROR,
        /** A number formatted as a date that no calendar has. */
        NO_DATE,
        /** A formula whose result was never saved. */
        UNCALCULATED
    }

    static Cell of(int column, Kind kind, String text, boolean computed) {
        return new Cell(column, kind, text, "", computed);
    }

    boolean isText() {
        return kind == Kind.TEXT;
    }

    boolean isBlank() {
        return isText() && text.isBlank();
    }

    boolean isFaulty() {
        return kind == Kind.ERROR || kind == Kind.NO_DATE || kind == Kind.UNCALCULATED;
    }
}
