package io.millrace.duckdb;

/** What becomes of a timestamp's offset, which DuckDB and Parquet do not store. */
public enum Offsets {
    REFUSE("Refuse any but UTC"),
    UTC("Convert to UTC"),
    TEXT("Keep, as text");

    private final String label;

    Offsets(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
