package io.millrace.bench;

import java.nio.file.Path;

/** The file formats of {@link FormatBenchmark}, each with its Millrace components and the equivalent DuckDB SQL. */
enum BenchmarkFormat {
    PARQUET("Parquet", "parquet", "parquet", "(FORMAT parquet)", "read_parquet"),
    JSON_LINES("JSON Lines", "jsonl", "json", "(FORMAT json)", "read_json"),
    JSON("JSON", "json", "json", "(FORMAT json, ARRAY true)", "read_json"),
    XML("XML", "xml", "xml", "", ""),
    EXCEL("Excel", "xlsx", "excel", "", "");

    private final String label;
    private final String extension;
    private final String component;
    private final String peerOptions;
    private final String peerReader;

    BenchmarkFormat(String label, String extension, String component, String peerOptions, String peerReader) {
        this.label = label;
        this.extension = extension;
        this.component = component;
        this.peerOptions = peerOptions;
        this.peerReader = peerReader;
    }

    String label() {
        return label;
    }

    String fileName(String writer) {
        return writer + "." + extension;
    }

    String source() {
        return component + "-source";
    }

    String destination() {
        return component + "-destination";
    }

    /** Returns whether the programs are told the columns to read, as they are for CSV. Only Parquet stores them. */
    boolean declaresColumns() {
        return this != PARQUET;
    }

    /** Returns "" where DuckDB cannot write the format without an extension. */
    String peerWrite(String rows, Path file) {
        return peerOptions.isEmpty() ? "" : "COPY (FROM " + rows + ") TO " + literal(file) + " " + peerOptions;
    }

    /** Returns "" where DuckDB cannot read the format without an extension. */
    String peerRead(Path file, Path csv) {
        String columns = declaresColumns()
                ? ", " + DuckDbQueries.ORDERS.substring(DuckDbQueries.ORDERS.indexOf("columns="))
                : ")";
        return peerReader.isEmpty()
                ? ""
                : "COPY (FROM " + peerReader + "(" + literal(file) + columns + ") TO " + literal(csv) + " (HEADER)";
    }

    static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
