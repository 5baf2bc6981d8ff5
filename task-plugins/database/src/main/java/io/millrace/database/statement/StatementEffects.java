package io.millrace.database.statement;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Tells from a statement's words what it does. What is not recognised counts as a change that must not be made twice. */
final class StatementEffects {
    private static final Set<String> QUERIES =
            Set.of("SELECT", "WITH", "VALUES", "TABLE", "SHOW", "DESCRIBE", "DESC", "EXPLAIN", "PRAGMA", "(");
    private static final Set<String> CHANGES =
            Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "EXEC", "EXECUTE", "CALL");
    private static final Set<String> DEFINITIONS =
            Set.of("CREATE", "DROP", "ALTER", "TRUNCATE", "GRANT", "REVOKE", "COMMENT");
    private static final Set<String> DEFINING = Set.of("CREATE", "DROP", "ALTER", "TRUNCATE");
    private static final Set<String> HOUSEKEEPING =
            Set.of("SET", "USE", "VACUUM", "ANALYZE", "REINDEX", "REFRESH", "OPTIMIZE");
    private static final Set<String> TRANSACTIONAL =
            Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE", "WITH", "SELECT", "COPY");
    private static final Set<String> NARROWING =
            Set.of("WHERE", "LIMIT", "TOP", "JOIN", "USING", "RETURNING", "OUTPUT");
    private static final Set<String> BEFORE_NO_CHANGE = Set.of("FOR", "KEY", "ON", ".", "AS");

    private StatementEffects() {}

    static boolean isQuery(List<String> words) {
        // A batch for SQL Server needs nothing between its statements, and often starts with these.
        boolean selects = QUERIES.contains(words.get(0))
                || (Set.of("SET", "DECLARE", "USE").contains(words.get(0)) && words.contains("SELECT"));
        return selects && !holds(words, 0, CHANGES) && (words.get(0).equals("SHOW") || !holds(words, 0, DEFINING));
    }

    /** FOR UPDATE, ON DELETE, a column of such a name and functions such as INSERT() change nothing. */
    private static boolean holds(List<String> words, int from, Set<String> verbs) {
        for (int i = from; i < words.size(); i++) {
            boolean isFunction = Set.of("INSERT", "TRUNCATE").contains(words.get(i))
                    && i + 1 < words.size()
                    && words.get(i + 1).equals("(");
            if (verbs.contains(words.get(i))
                    && !isFunction
                    && (i == 0 || !BEFORE_NO_CHANGE.contains(words.get(i - 1)))) {
                return true;
            }
        }
        return false;
    }

    static boolean isRepeatable(List<String> words) {
        String verb = words.get(0);
        if (isQuery(words)) {
            return true;
        }
        if (holds(words, 1, CHANGES)) {
            return false;
        }
        return switch (verb) {
            case "TRUNCATE" -> true;
            case "DELETE" -> words.stream().noneMatch(NARROWING::contains);
            case "CREATE", "DROP" ->
                Collections.indexOfSubList(words, List.of("IF", "NOT", "EXISTS")) > 0
                        || Collections.indexOfSubList(words, List.of("IF", "EXISTS")) > 0;
            default -> HOUSEKEEPING.contains(verb);
        };
    }

    /** A definition that is made a second time fails, and so is noticed. */
    static boolean changesRows(List<String> words) {
        return !isRepeatable(words) && !(DEFINITIONS.contains(words.get(0)) && !holds(words, 1, CHANGES));
    }

    static boolean fitsTransaction(List<String> words) {
        return TRANSACTIONAL.contains(words.get(0))
                || (words.size() > 1
                        && (words.get(0).equals("CREATE") || words.get(0).equals("DROP"))
                        && Set.of("TABLE", "VIEW").contains(words.get(1)));
    }
}
