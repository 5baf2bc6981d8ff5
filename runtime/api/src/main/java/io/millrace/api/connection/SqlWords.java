package io.millrace.api.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the keywords of some SQL say about its effect, in any dialect. What a function in it does cannot be seen. */
public final class SqlWords {
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|([\\p{L}_.@][\\p{L}\\p{N}_$]*+|;)",
            Pattern.DOTALL);
    private static final Set<String> READING = Set.of(
            "SELECT",
            "WITH",
            "VALUES",
            "TABLE",
            "SHOW",
            "DESCRIBE",
            "DESC",
            "EXPLAIN",
            "PRAGMA",
            "SET",
            "USE",
            "DECLARE",
            "FETCH",
            "CLOSE",
            "BEGIN",
            "START",
            "SAVEPOINT",
            "RELEASE",
            "ROLLBACK",
            "COMMIT",
            "END");
    private static final Set<String> CHANGING =
            Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "EXEC", "EXECUTE", "CALL");
    private static final Set<String> AFTER_BEGIN =
            Set.of(";", "TRANSACTION", "TRAN", "WORK", "ISOLATION", "READ", "DEFERRED", "IMMEDIATE", "EXCLUSIVE");

    private final List<String> verbs = new ArrayList<>();
    private boolean changes;

    /** Reads one statement, or several with semicolons between them. */
    public SqlWords(String sql) {
        String previous = ";";
        for (Matcher tokens = TOKEN.matcher(sql); tokens.find(); ) {
            String token = tokens.group(1);
            if (token == null) {
                continue;
            }
            String word = token.toUpperCase(Locale.ROOT);
            if (previous.equals(";") && !word.equals(";")) {
                verbs.add(word);
                changes |= !READING.contains(word);
            }
            // Oracle and SQL Server start a block of any code with BEGIN.
            changes |= previous.equals("BEGIN") && !AFTER_BEGIN.contains(word);
            // FOR UPDATE and FOR NO KEY UPDATE only lock.
            changes |= CHANGING.contains(word) && !previous.equals("FOR") && !previous.equals("KEY");
            previous = word;
        }
    }

    /** Returns the first word of each statement, in capitals. */
    public List<String> verbs() {
        return List.copyOf(verbs);
    }

    /** Returns false if it only reads, or sets up its session or transaction. A procedure may change anything. */
    public boolean mayChange() {
        return changes;
    }
}
