package io.millrace.csharp;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.csharp.component.CSharpDestination;
import io.millrace.csharp.component.CSharpSource;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that a retry runs a failed C# task again only if that repeats no append, mail or request. */
@ExtendWith(NeedsDotNet.class)
class SideEffectsTest {
    private static final String RETRY = "'retries': 1, 'retryDelay': '1 ms'";

    @TempDir
    Path folder;

    private Result run(String method, String options) {
        return new ScriptPackage(folder, "Effects.cs").options(options).run(method);
    }

    private static void assertUnknownAfterOneTry(Result result, String action) {
        assertThat(String.join(" ", result.errors())).contains(action, "unknown whether");
        assertThat(result.information()).containsOnlyOnce("try");
    }

    private static void assertTriedTwice(Result result) {
        assertThat(result.information()).filteredOn("try"::equals).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Stream"})
    void anAppendIsNotRepeated(String method) {
        assertUnknownAfterOneTry(run(method, RETRY), "appended to a file");
        assertThat(folder.resolve("log.txt")).hasContent("x");
    }

    @Test
    void aMailIsNotRepeated() throws IOException {
        Path outbox = Files.createDirectory(folder.resolve("outbox"));
        assertUnknownAfterOneTry(run("Mail", RETRY), "sent a mail");
        assertThat(outbox.toFile().list()).hasSize(1);
    }

    @Test
    void aScriptThatCanPostIsNotRepeated() {
        assertUnknownAfterOneTry(
                new ScriptPackage(folder, "Request.cs").options(RETRY).run("Main"), "sent a request");
    }

    @Test
    void workThatLeftNothingToRepeatIsTriedAgain() throws IOException {
        assertTriedTwice(run("Replace", RETRY));
        assertTriedTwice(run("AppendNowhere", RETRY));
        assertTriedTwice(run("Append", RETRY + ", 'safeToRepeat': true"));
        // A port that is bound and not listening refuses connections.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
            Files.writeString(folder.resolve("port.txt"), Integer.toString(closed.getLocalPort()));
            assertTriedTwice(run("MailToNoServer", RETRY));
        }
    }

    @Test
    void aSourceThatHasAppendedIsNotRunAgain() throws IOException {
        String script = ScriptPackage.code("""
                public class ScriptMain : UserComponent {
                    public override void CreateNewOutputRows() {
                        System.IO.File.AppendAllText("log.txt", "x");
                        throw new System.InvalidOperationException("broken");
                    }
                }""");
        Files.writeString(folder.resolve("p.json"), """
                {"format": 1, "tasks": {"Load": {"type": "data-flow", "options": {%s}, "components": {
                  "Read": {"type": "csharp-source", "settings": {"script": %s, "outputColumns": [{"name": "n"}]}},
                  "Write": {"type": "csharp-destination", "from": "Read"}}}}}""".formatted(RETRY.replace('\'', '"'), script));

        Result result = Harness.in(folder)
                .runPackage(Path.of("p.json"), Map.of(), List.of(CSharpSource.class, CSharpDestination.class));

        assertThat(String.join(" ", result.errors())).contains("unknown whether the script appended to a file");
        assertThat(folder.resolve("log.txt")).hasContent("x");
    }
}
