package io.millrace.database.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Hands rows to a database. All of its work is finished when it returns. */
@FunctionalInterface
public interface Sender {
    /** Sends the rows, in order. After a failure, any of them may have been taken. */
    void send(Connection connection, List<Slice> slices) throws SQLException;
}
