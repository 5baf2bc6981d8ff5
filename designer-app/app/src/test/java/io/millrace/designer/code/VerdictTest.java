package io.millrace.designer.code;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Value;
import io.millrace.core.variable.Scope;
import io.millrace.core.variable.ScopeBuilder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final Scope scope = scopeWithACountAndAPassword();

    private static Scope scopeWithACountAndAPassword() {
        ScopeBuilder builder = Scope.empty(Path.of("").toAbsolutePath()).inner();
        builder.constant("User::Count", new Value(DataType.INT, 4));
        builder.constant("$Package::password", Value.text("hunter2"));
        Scope built = builder.build();
        built.ground().secrets().add("hunter2");
        return built;
    }

    private Verdict on(String text) {
        return Verdict.on(text, new ExpressionSubject(scope, Schema.EMPTY, null));
    }

    @Test
    void givesTheValueWithItsType() {
        assertThat(on("@Count * 2")).isEqualTo(new Verdict("= 8   (int)", false, -1));
    }

    @Test
    void pointsAtTheCharacterAtFault() {
        Verdict verdict = on("1 + @Cuont");

        assertThat(verdict.isError()).isTrue();
        assertThat(verdict.offset()).isEqualTo(4);
    }

    @Test
    void masksEvenOneLetterOfASecret() {
        assertThat(on("LEFT(@[$Package::password], 1)").message()).isEqualTo("= ********   (text)");
    }

    @Test
    void refusesAnAssignmentToWhatCannotBeSet() {
        Verdict verdict = Verdict.on("@[$Package::password] = \"x\"", ExpressionSubject.ofAssignment(scope));

        assertThat(verdict.message()).startsWith("$Package::password cannot be set");
    }

    @Test
    void completesNamesButNothingInQuotes() {
        assertThat(Completions.lastWord("1 + @[User::my na")).contains("@[User::my na");
        assertThat(Completions.lastWord("UPPER(le")).contains("le");
        assertThat(Completions.lastWord("[Name]")).contains("");
        assertThat(Completions.lastWord("\"mail me @ho")).isEmpty();
    }
}
