package io.millrace.database.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.dialect.Sql;
import io.millrace.database.TestDatabase;
import io.millrace.database.TestServers;
import io.millrace.database.write.SqlCommand;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MariadbSessionTest {
    private final TestDatabase database = TestServers.mariadb();

    @TempDir
    Path folder;

    private Result command(String sql) {
        return Harness.in(folder)
                .connection(
                        "Db",
                        MariadbConnection.class,
                        database.settingsJson()
                                .replaceFirst(
                                        "}\\s*$",
                                        ", \"properties\": [{\"name\": \"initSql\", \"value\": \"SET sql_mode = 'PIPES_AS_CONCAT,ERROR_FOR_DIVISION_BY_ZERO'\"}]}"))
                .input(Schema.of(new Field("a", DataType.TEXT)), List.of(List.of("0")))
                .run(SqlCommand.class, "{\"connection\": \"Db\", \"sql\": \"" + sql + "\"}");
    }

    @Test
    void aCommandKeepsTheSessionsSqlMode() {
        database.execute("CREATE TABLE t (s text)");
        assertThat(command("INSERT INTO t VALUES ('12' || :a)").errors()).isEmpty();
        assertThat(command("INSERT INTO t VALUES (5 / :a)").errors())
                .singleElement()
                .asString()
                .contains("error 1365", "Division by 0");
        assertThat(database.rows("SELECT s FROM t")).containsExactly("120");
    }

    @Test
    void aFlowFailsIfAProcedureHasEndedItsTransaction() {
        database.execute(
                "CREATE TABLE t (s text)", "CREATE PROCEDURE p(a text) BEGIN ROLLBACK; INSERT INTO t VALUES (a); END");
        assertThat(command("CALL p(:a)").errors()).singleElement().asString().contains("ended it early");
        assertThat(database.rows("SELECT s FROM t")).isEmpty();
    }

    @Test
    void aQueryThatCannotBeCancelledIsReadToItsEnd() throws SQLException {
        Statement refusing = (Statement) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Statement.class}, (proxy, method, arguments) -> {
                    throw new SQLException("Too many connections");
                });
        try (Connection session = database.connect();
                Statement statement = session.createStatement()) {
            statement.setFetchSize(2);
            ResultSet rows = statement.executeQuery("SELECT seq FROM seq_1_to_1000");

            new MariadbResults().abandon(refusing, rows);

            assertThat(rows.isClosed()).isTrue();
            assertThat(Sql.text(session, "SELECT 'next'")).contains("next");
        }
    }

    @Test
    void anOpenTransactionIsFoundWithoutTheVariableThatMysqlLacks() throws SQLException {
        try (Connection real = database.connect()) {
            Connection mysql = likeMysql(Connection.class, real);
            assertThat(new MariadbTransactions().mayBeOpen(mysql)).isFalse();
            Sql.execute(real, "CREATE TABLE t (n int)");
            Sql.execute(real, "BEGIN");
            Sql.execute(real, "INSERT INTO t VALUES (1)");
            assertThat(new MariadbTransactions().mayBeOpen(mysql)).isTrue();
        }
    }

    private static <T> T likeMysql(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                MariadbSessionTest.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (arguments != null && String.valueOf(arguments[0]).contains("@@in_transaction")) {
                        throw new SQLException("Unknown system variable 'in_transaction'", "HY000", 1193);
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().equals("createStatement")
                                ? likeMysql(Statement.class, (Statement) result)
                                : result;
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }));
    }
}
