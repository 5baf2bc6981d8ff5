package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.setting.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceDraftTest {
    private final List<Preview> shown = new ArrayList<>();
    private final QuestionPanel panel = new QuestionPanel();
    private SourceDraft draft;

    @TempDir
    Path folder;

    private FakeEditorContext open(SourceRun source) {
        FakeEditorContext context = new FakeEditorContext(source.settings());
        draft = new SourceDraft(context, shown::add, panel::ask);
        context.onChange(draft::changed);
        context.finishWork();
        return context;
    }

    private SourceRun file(String content) {
        return new SourceRun(folder, content.getBytes(UTF_8));
    }

    private Preview preview() {
        return shown.get(shown.size() - 1);
    }

    @Test
    void openingShowsRowsAndChangesNothing() {
        SourceRun source = file("id;name\n" + "1;a\n".repeat(500));

        assertThat(open(source).settings()).isEqualTo(source.settings());
        assertThat(preview().names()).containsExactly("id", "name");
        assertThat(preview().rows()).hasSize(Preview.MOST_ROWS).containsOnly(List.of("1", "a"));
        assertThat(preview().note()).isEqualTo("Separated by \";\".");
    }

    @Test
    void aBadRowShowsItsErrorAfterTheRowsBeforeIt() {
        open(file("id\n1\nx\n").columns("id int"));

        assertThat(preview().rows()).containsExactly(List.of("1"));
        assertThat(preview().failed()).isTrue();
        assertThat(preview().note()).contains("line 3");
    }

    @Test
    void anotherFileRenewsTheGuessesAndKeepsTheUsersTypes() throws IOException {
        FakeEditorContext context = open(file("id\n1\n").columns("id text"));

        context.set("path", new InputFile(Files.writeString(folder.resolve("b.csv"), "zip,ID\n75,1\n")));
        context.finishWork();
        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("zip long", "id text"));

        context.set("path", new InputFile(Files.writeString(folder.resolve("c.csv"), "id,zip\n1,075\n")));
        context.finishWork();
        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("id text", "zip text"));
        assertThat(preview().rows()).containsExactly(List.of("1", "075"));
    }

    @Test
    void withoutAHeaderColumnsAreNumberedAndKeepTheNamesTheyAreGiven() {
        FakeEditorContext context = open(file("a,1\nb,2\n").columns("a text", "1 int"));

        context.set("header", false);
        context.set("trim", true);
        context.finishWork();
        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("Column0 text", "Column1 long"));

        context.set("columns", SourceRun.columnsOf("Column0 text", "stock int"));
        context.set("separator", ",");
        context.finishWork();
        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("Column0 text", "stock int"));
    }

    private void answer(int button, FakeEditorContext context) {
        ((JButton) ((JPanel) panel.getComponent(1)).getComponent(button)).doClick(0);
        context.finishWork();
    }

    @Test
    void whatCanBeReadTwoWaysIsAskedAndStaysTextUntilThen() {
        FakeEditorContext context = open(file("day;sum;code\n03/04/2025;1,234;01.02.2025\n"));
        draft.proposeColumns();
        context.finishWork();
        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("day text", "sum text", "code text"));
        assertThat(((JLabel) panel.getComponent(0)).getText()).contains("\"day\"", "03/04/2025");

        answer(1, context);
        answer(0, context);
        answer(2, context);

        assertThat(context.settings().columns())
                .isEqualTo(SourceRun.columnsOf("day date MM/dd/yyyy", "sum long", "code text"));
        assertThat(preview().rows()).containsExactly(List.of("2025-03-04", "1234", "01.02.2025"));
        assertThat(panel.getComponents()).isEmpty();
    }

    @Test
    void aNewFileThatStartsWithValuesTurnsTheHeaderOff() throws IOException {
        FakeEditorContext context = open(file("id\n"));

        context.set("path", new InputFile(Files.writeString(folder.resolve("b.csv"), "a,1\nb,2\n")));
        context.finishWork();

        assertThat(context.settings().header()).isFalse();
        assertThat(preview().rows()).containsExactly(List.of("a", "1"), List.of("b", "2"));
    }

    @Test
    void aFileThatCannotBeReadLeavesTheColumnsAlone() {
        FakeEditorContext context = open(file("id\n1\n").columns("id int"));

        context.set("path", new InputFile(folder.resolve("gone.csv")));
        context.finishWork();

        assertThat(context.settings().columns()).isEqualTo(SourceRun.columnsOf("id int"));
        assertThat(preview().note()).contains("gone.csv: it does not exist");
    }
}
