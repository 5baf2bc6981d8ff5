package io.millrace.database;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The database behind a session, as far as its SQL differs. */
public enum Product {
    SQLITE('"', '"'),
    POSTGRESQL('"', '"'),
    /** MariaDB or MySQL. */
    MARIADB('`', '`'),
    SQL_SERVER('[', ']'),
    /** Taken to speak standard SQL. */
    OTHER('"', '"');

    private static final Pattern NAME_PART = Pattern.compile(
            "\\s*+(?:(\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[(?:[^\\]]|]])++])\\s*+|([^.\"`\\[\\s][^.]*+))(?:\\.(?!$)|$)");

    private final String open;
    private final String close;

    Product(char open, char close) {
        this.open = String.valueOf(open);
        this.close = String.valueOf(close);
    }

    /** Asks the driver, so the answer is right for every kind of connection. */
    public static Product of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "SQLite" -> SQLITE;
            case "PostgreSQL" -> POSTGRESQL;
            case "MariaDB", "MySQL" -> MARIADB;
            case "Microsoft SQL Server" -> SQL_SERVER;
            default -> OTHER;
        };
    }

    /** Returns SQL for exactly this name, whatever it holds. */
    public String quote(String identifier) {
        return open + identifier.replace(close, close + close) + close;
    }

    /** Returns SQL for a name of several parts, such as a schema and a table. */
    public String quote(List<String> parts) {
        return parts.stream().map(this::quote).collect(Collectors.joining("."));
    }

    /** Returns SQL for a name as a user typed it. An unknown database gets a plain name unquoted, to fold as it likes. */
    public String spell(String typed) {
        return this == OTHER && typed.matches("[\\w.]+") ? typed : quote(resolve(typed));
    }

    /** As {@link #split}, and in lower case where PostgreSQL would read a part so: the name as SQL means it. */
    public List<String> resolve(String typed) {
        return split(typed, this == POSTGRESQL);
    }

    /**
     * Splits a name such as {@code sales.orders} or {@code sales."a.b"} at its dots, keeping the letter case. A part may be in
     * any database's quotes, which are taken off.
     */
    public static List<String> split(String typed) {
        return split(typed, false);
    }

    private static List<String> split(String typed, boolean fold) {
        List<String> parts = new ArrayList<>();
        Matcher part = NAME_PART.matcher(typed);
        for (int at = 0; at < typed.length() || parts.isEmpty(); at = part.end()) {
            if (!part.region(at, typed.length()).lookingAt()) {
                throw new MillraceException(Wording.quote(typed) + " is not a name. Write it as orders or sales.orders,"
                        + " with double quotes around a part that holds a dot.");
            }
            String quoted = part.group(1);
            if (quoted == null) {
                String plain = part.group(2).strip();
                parts.add(fold ? plain.toLowerCase(Locale.ROOT) : plain);
            } else {
                String mark = quoted.substring(quoted.length() - 1);
                parts.add(quoted.substring(1, quoted.length() - 1).replace(mark + mark, mark));
            }
        }
        return List.copyOf(parts);
    }
}
