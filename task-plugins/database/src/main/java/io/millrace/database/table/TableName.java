package io.millrace.database.table;

import io.millrace.database.Product;
import java.util.List;
import java.util.Optional;

/** The name of a table, after those of its database and schema if they are given. */
public record TableName(List<String> parts) {
    /** Reads a name as {@link Product#split} does. */
    public static TableName parse(String typed) {
        return new TableName(Product.split(typed));
    }

    /** Returns the last part. */
    public String table() {
        return parts.get(parts.size() - 1);
    }

    /** Returns the part before the last. */
    Optional<String> schema() {
        return parts.size() < 2 ? Optional.empty() : Optional.of(parts.get(parts.size() - 2));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
