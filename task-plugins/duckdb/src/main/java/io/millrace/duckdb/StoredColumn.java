package io.millrace.duckdb;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.setting.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A column as the package remembers it, so that the flow can be edited without the data. */
public record StoredColumn(
        @Setting(label = "Name", required = true) String name,
        @Setting(label = "Type", defaultValue = "text") DataType type) {

    static List<StoredColumn> of(List<ResultColumn> columns) {
        return columns.stream()
                .map(column -> new StoredColumn(column.name(), column.type()))
                .toList();
    }

    static Schema schema(List<StoredColumn> columns) {
        return new Schema(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
    }

    /** Returns the stored columns, each of which must have been found, and then those that are new. */
    static List<StoredColumn> refreshed(
            List<StoredColumn> stored, List<ResultColumn> found, String owner, Consumer<String> warnings) {
        List<ResultColumn> added = new ArrayList<>(found);
        stored.forEach(column -> added.remove(column.among(found, owner)));
        if (!stored.isEmpty()) {
            added.forEach(column -> warnings.accept(owner + " has a new column " + Wording.quote(column.name()) + "."));
        }
        return Stream.concat(stored.stream(), of(added).stream()).toList();
    }

    /** Finds this column in any letter case, in which DuckDB's names are unique. */
    ResultColumn among(List<ResultColumn> found, String owner) {
        List<String> names = found.stream().map(ResultColumn::name).toList();
        int exact = names.indexOf(name);
        return exact >= 0
                ? found.get(exact)
                : found.stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new MillraceException(
                                owner + " has no column " + Wording.quote(name) + "." + Wording.suggest(name, names)));
    }
}
