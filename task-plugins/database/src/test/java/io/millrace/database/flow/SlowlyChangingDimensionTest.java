package io.millrace.database.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SlowlyChangingDimensionTest {
    private static final String DATED =
            "`table`: `customer`, `keys`: [`id`], `history`: [`city`], `validFrom`: `since`, `validTo`: `until_`";
    private static final String TABLE =
            "CREATE TABLE customer (id int, name varchar(9), city varchar(9), since date, until_ date, latest boolean)";

    private static Result update(Flows flows, String settings, String day, String... rows) {
        return flows.feeding("id int; name text; city text", rows)
                .variable("Day", "date", day)
                .run(SlowlyChangingDimension.class, Flows.settings(settings + ", `effective`: `User::Day`"));
    }

    @OnEachDatabase
    void overwritesSomeColumnsAndKeepsTheHistoryOfOthers(String type, @TempDir Path folder) {
        Flows flows = Flows.on(type, folder);
        flows.database().execute(TABLE);
        String flagged = DATED + ", `current`: `latest`";
        String[] changed = {"1|Anna|Bern", "2|Bob|ZUG", "3|Cy|Rome", "4|Di|null", "5|Ed|null"};

        update(flows, flagged, "2024-01-01", "1|Ann|Zug", "2|Bob|Zug", "3|Cy|null", "4|Di|null", "9|Gone|Oslo");
        assertThat(update(flows, flagged, "2024-02-01", changed).information())
                .contains("Added 1 member and 3 new versions, and overwrote 1 row.");
        assertThat(update(flows, DATED, "2024-03-01", changed).information())
                .contains("Added 0 members and 0 new versions, and overwrote 0 rows.");

        assertThat(Flows.lines(flows.read("`read`: `query`, `query`: `SELECT * FROM customer ORDER BY id, since`")
                        .rows()))
                .containsExactly(
                        "1|Anna|Zug|2024-01-01|2024-02-01|false",
                        "1|Anna|Bern|2024-02-01|null|true",
                        "2|Bob|Zug|2024-01-01|2024-02-01|false",
                        "2|Bob|ZUG|2024-02-01|null|true",
                        "3|Cy|null|2024-01-01|2024-02-01|false",
                        "3|Cy|Rome|2024-02-01|null|true",
                        "4|Di|null|2024-01-01|null|true",
                        "5|Ed|null|2024-02-01|null|true",
                        "9|Gone|Oslo|2024-01-01|null|true");
    }

    @OnEachDatabase
    void aKeyMayComeOnlyOnce(String type, @TempDir Path folder) {
        Flows flows = Flows.on(type, folder);
        flows.database().execute(TABLE);

        assertThat(update(flows, DATED, "2024-01-01", "1|Ann|Zug", "2|Bob|Zug", "3|Cy|Zug", "1|Ann|Bern")
                        .errors())
                .singleElement()
                .asString()
                .contains("Several input rows have the key id = 1");
        assertThat(flows.database().rows("SELECT * FROM customer")).isEmpty();
    }
}
