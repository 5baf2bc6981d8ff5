package io.millrace.database.statement;

import io.millrace.api.MillraceException;

/** SQL that cannot be cut into statements or bound. */
public final class SqlSyntaxException extends MillraceException {
    SqlSyntaxException(int line, String problem) {
        super("Line " + line + ": " + problem);
    }
}
