package io.millrace.database.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.flow.OnError;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    private static final String TAKE = """
            `sql`: `UPDATE stock SET amount = amount - :taken WHERE id = ? AND :day = '2024-03-31'`, `countColumn`: `changed`,
            `parameters`: [{`column`: `item`}, {`name`: `day`, `variable`: `User::Day`}]""";

    @OnEachDatabase
    void runsOnceForEachRowAndRefusalsAreBadRows(String type, @TempDir Path folder) {
        Flows flows = Flows.on(type, folder);
        flows.database()
                .execute(
                        "CREATE TABLE stock (id int, amount int, CONSTRAINT enough CHECK (amount >= 0))",
                        "INSERT INTO stock VALUES (1, 10)");
        Harness harness =
                flows.feeding("item int; taken int", "1|4", "1|7", "2|1", "1|5").variable("Day", "text", "2024-03-31");

        assertThat(harness.run(SqlCommand.class, Flows.settings(TAKE)).errors())
                .singleElement()
                .asString()
                .contains("row 2: The database refused the row", "enough");
        assertThat(flows.database().rows("SELECT amount FROM stock")).containsExactly("10");

        Result result = harness.onError(OnError.REDIRECT).run(SqlCommand.class, Flows.settings(TAKE));
        assertThat(Flows.lines(result.rows())).containsExactly("1|4|1", "2|1|0", "1|5|1");
        assertThat(Flows.lines(result.rows("Error"))).singleElement().asString().startsWith("1|7|");
        assertThat(flows.database().rows("SELECT amount FROM stock")).containsExactly("1");
    }

    @Test
    void mayNotEndTheTransaction(@TempDir Path folder) {
        Result result = Flows.on("sqlite", folder)
                .feeding("a int", "1")
                .run(SqlCommand.class, Flows.settings("`sql`: `COMMIT`"));

        assertThat(result.errors())
                .singleElement()
                .asString()
                .contains("cannot be part of the data flow's transaction");
    }
}
