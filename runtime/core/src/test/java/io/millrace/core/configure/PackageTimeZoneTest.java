package io.millrace.core.configure;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.TestPackages;
import io.millrace.core.problem.ProblemList;
import java.io.IOException;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageTimeZoneTest {
    private final TestPackages packages = new TestPackages();

    @AfterEach
    void close() throws IOException {
        packages.close();
    }

    @Test
    void aPackagesZoneWinsOverItsProjectsAndThatOverTheMachines() {
        assertThat(zoneOf("{'format': 1}")).isEqualTo(ZoneId.systemDefault());

        packages.write("project.json", "{'format': 1, 'settings': {'timeZone': 'Asia/Tokyo'}}");

        assertThat(zoneOf("{'format': 1}")).hasToString("Asia/Tokyo");
        assertThat(zoneOf("{'format': 1, 'settings': {'timeZone': '+05:30'}}")).hasToString("+05:30");
    }

    @ParameterizedTest
    @CsvSource({
        "settings, europe/paris, Europe/Paris",
        "settings, Pacific Standard Time, Write it as",
        "expressions, @[System::Environment], cannot come from an expression"
    })
    void aZoneThatCannotBeUsedIsAnError(String key, String value, String advice) {
        assertThat(packages.validate("{'format': 1, '" + key + "': {'timeZone': '" + value + "'}}"))
                .singleElement()
                .asString()
                .contains("p.json:1:", "error", advice);
    }

    private ZoneId zoneOf(String json) {
        return PackageTimeZone.of(packages.read(json).definition(), new ProblemList());
    }
}
