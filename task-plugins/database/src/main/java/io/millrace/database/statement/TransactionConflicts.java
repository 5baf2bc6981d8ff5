package io.millrace.database.statement;

import io.millrace.database.Product;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows the statements that would end a transaction, or that a database refuses or ignores inside one. */
final class TransactionConflicts {
    static final String IMPLICIT_COMMIT = "MariaDB and MySQL commit before and after it";
    private static final int OPENING_WORDS = 8;
    private static final Pattern CONTROL = Pattern.compile(
            "(COMMIT|END|ABORT|START TRANSACTION|PREPARE TRANSACTION|XA|BEGIN(?! NOT )|ROLLBACK(?!( \\S+)? TO )) ");
    private static final Pattern COMMITS_ON_MARIADB = Pattern.compile(
            "((CREATE|DROP)(?!( OR REPLACE)? TEMPORARY | PREPARE )|ALTER|RENAME|TRUNCATE|GRANT|REVOKE|LOCK|UNLOCK|OPTIMIZE"
                    + "|REPAIR|CHECK|FLUSH|RESET|CACHE|CHANGE|START|STOP|INSTALL|UNINSTALL|LOAD INDEX|ANALYZE( \\S+)? TABLES?"
                    + "|SET PASSWORD|SET (\\S+ ){0,2}(@@)?AUTOCOMMIT) ");
    private static final Pattern NEEDS_NONE_ON_SQLITE =
            Pattern.compile("VACUUM |PRAGMA (\\S* \\. )?(FOREIGN_KEYS|JOURNAL_MODE) [=(]");
    private static final Pattern NEEDS_NONE_ON_POSTGRESQL = Pattern.compile(
            "(VACUUM|ALTER SYSTEM|(CREATE|DROP) (DATABASE|TABLESPACE)|(CREATE|DROP)( UNIQUE)? INDEX CONCURRENTLY) ");
    private static final Pattern SQL_SERVER_ROUTINE =
            Pattern.compile("(CREATE|ALTER)( OR ALTER)? (PROC|PROCEDURE|TRIGGER|FUNCTION) ");

    private TransactionConflicts() {}

    static Optional<String> of(List<String> tokens, Product product) {
        String opening = tokens.stream()
                .filter(text -> !text.equals("/*!"))
                .limit(OPENING_WORDS)
                .collect(Collectors.joining(" ", "", " "));
        boolean controls = product == Product.SQL_SERVER
                ? !opensWith(SQL_SERVER_ROUTINE, opening) && (tokens.contains("COMMIT") || tokens.contains("ROLLBACK"))
                : opensWith(CONTROL, opening) && !isBlock(tokens);
        if (controls) {
            return Optional.of("it begins or ends a transaction of its own");
        }
        if (product == Product.MARIADB && opensWith(COMMITS_ON_MARIADB, opening)) {
            return Optional.of(IMPLICIT_COMMIT);
        }
        return (product == Product.SQLITE && opensWith(NEEDS_NONE_ON_SQLITE, opening))
                        || (product == Product.POSTGRESQL && opensWith(NEEDS_NONE_ON_POSTGRESQL, opening))
                ? Optional.of("it works only outside a transaction")
                : Optional.empty();
    }

    private static boolean isBlock(List<String> tokens) {
        return tokens.get(0).equals("BEGIN") && tokens.contains("END");
    }

    private static boolean opensWith(Pattern pattern, String opening) {
        return pattern.matcher(opening).lookingAt();
    }
}
