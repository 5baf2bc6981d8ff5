package io.millrace.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProductTest {
    @Test
    void splitsATypedName() {
        assertThat(Product.split(" Sales . Order Lines ")).containsExactly("Sales", "Order Lines");
        assertThat(Product.split("[a]]b].\"c.\"\"d\".`e`")).containsExactly("a]b", "c.\"d", "e");
        assertThat(Product.POSTGRESQL.resolve("Sales.\"Orders\"")).containsExactly("sales", "Orders");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a.", ".a", "a..b", "\"a", "\"a\"b"})
    void refusesWhatIsNoName(String typed) {
        assertThatThrownBy(() -> Product.split(typed)).hasMessageContaining("is not a name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql", "mariadb"})
    void quotesAnyName(String type, @TempDir Path folder) throws SQLException {
        TestDatabase database = TestServers.of(type, folder);
        try (Connection connection = database.connect()) {
            String table = Product.of(connection).quote("a\"b`c]; --");
            database.execute("CREATE TABLE " + table + " (n int)", "INSERT INTO " + table + " VALUES (1)");
            assertThat(database.rows("SELECT n FROM " + table)).containsExactly("1");
        }
    }
}
