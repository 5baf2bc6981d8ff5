package io.millrace.database.statement;

import io.millrace.api.MillraceException;

/** SQL that cannot be cut into statements or bound. */
public final class SqlSyntaxException extends MillraceException {
    /** Takes the line, counted from 1, and words that go on from "Line 3: ". */
    public SqlSyntaxException(int line, String problem) {
        super("Line " + line + ": " + problem);
    }
}
