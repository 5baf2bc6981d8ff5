package io.millrace.toolkit.table;

import java.io.IOException;
import java.io.LineNumberReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A table that a {@link TableSource} can read: a whole file, or a part of one such as a sheet. It holds no open
 * resource, and can be opened any number of times.
 */
public interface FileTable {
    Path file();

    TableRows open() throws IOException;

    /** Returns the table's name in messages. */
    default String place() {
        return String.valueOf(file().getFileName());
    }

    default String place(long row) {
        return place() + ", line " + row;
    }

    default String place(long row, int column) {
        return place(row);
    }

    /** Returns whether the user has said that the table starts with the first row that is read. */
    default boolean startsAtTop() {
        return false;
    }

    /** Returns the table's first column, if the user has said which that is. */
    default OptionalInt firstColumn() {
        return OptionalInt.empty();
    }

    /** Returns the setting with which the user says where the table starts and ends, or "" if there is none. */
    default String rangeSetting() {
        return "";
    }

    /** Returns the text of each of the {@link TableSettings#addedColumns}. */
    default List<String> addedValues() {
        return List.of();
    }

    /** Returns a sentence that tells the user why this table was chosen, or "". */
    default String note() {
        return "";
    }

    /** Returns advice, starting with a space, on where to find columns that this table lacks; or "". */
    default String adviceOn(List<String> headings) {
        return "";
    }

    /** Returns whether a run may read only the first rows, if it then calls {@link #verifyChecksums}. */
    default boolean mayEndEarly() {
        return false;
    }

    /** Does the checks of the file's integrity that reading all rows would have done, and throws if one fails. */
    default void verifyChecksums() {}

    /** Returns the settings that make a run read this same table. */
    default Map<String, Object> proposedSettings() {
        return Map.of();
    }

    /** Returns the table of a text file in UTF-8 or with a byte-order mark, which may be gzip or the only file of a ZIP archive. */
    static FileTable ofText(Path file, Function<LineNumberReader, TableRows> parser) {
        return new TextFileTable(file, parser);
    }
}
