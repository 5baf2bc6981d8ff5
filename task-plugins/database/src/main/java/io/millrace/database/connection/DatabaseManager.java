package io.millrace.database.connection;

import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.connection.EventStore;
import io.millrace.database.log.EventTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A kind of connection to a database. */
interface DatabaseManager<S extends Record> extends ConnectionManager<S>, EventStore {
    @Override
    default void log(Connection connection, String table, List<EventStore.Entry> entries) throws SQLException {
        EventTable.write(connection, table, entries);
    }
}
