package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnProposalTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 -20 0                  | long
            73010 00482              | text
            +4412 +4413              | text
            1 4081726354908172       | text
            12.50 0.99               | decimal(18,2)
            12,5 3 0,25              | decimal(18,2)
            1.1 1.10                 | text
            1,234 5,678              | text
            1.234 5.678              | text
            1e5 2e3                  | text
            true FALSE               | boolean
            2025-01-31 2025-02-01    | date
            2025-01-31 2025-02-30    | text
            03/04/2025 31/01/2025    | date dd/MM/yyyy
            03/04/2025 05/06/2025    | text
            2025-01-31T10:00:00      | timestamp
            10:00:00                 | time
            """)
    void aTypeIsProposedOnlyWhereItChangesNoValue(String values, String type) {
        String content = "v;w\n" + values.replace(" ", ";x\n") + ";x\n;x\n";

        assertThat(ColumnProposal.guess(new SourceRun(folder, content.getBytes(UTF_8)).settings()))
                .containsExactly(SourceRun.column("v " + type), FileColumn.text("w"));
    }
}
