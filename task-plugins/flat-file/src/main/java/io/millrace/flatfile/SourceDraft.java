package io.millrace.flatfile;

import io.millrace.designer.api.EditorContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;

/** Keeps the columns and the preview of an open source editor in step with its settings. Lives on the event thread. */
final class SourceDraft {
    private final EditorContext<FlatFileSource.Settings> context;
    private final Consumer<Preview> display;
    private FlatFileSource.Settings last;
    private List<FileColumn> guessedEarlier = List.of();
    /** Whether the columns were made for a file with a header. */
    private boolean columnsFromHeader;
    /** Outlives a proposal that failed or that newer work cancelled. */
    private boolean proposalDue;

    SourceDraft(EditorContext<FlatFileSource.Settings> context, Consumer<Preview> display) {
        this.context = context;
        this.display = display;
        this.last = context.settings();
        this.columnsFromHeader = last.header();
    }

    void changed(FlatFileSource.Settings settings) {
        if (!settings.columns().equals(last.columns())) {
            proposalDue = false;
        } else if (!shape(settings).equals(shape(last))) {
            proposalDue = true;
        }
        last = settings;
        read();
    }

    void proposeColumns() {
        proposalDue = true;
        read();
    }

    /** Returns the settings that decide which columns the file has. */
    private static List<Object> shape(FlatFileSource.Settings settings) {
        return List.of(
                settings.path(),
                settings.header(),
                settings.separator(),
                settings.quote(),
                settings.encoding(),
                settings.decimalMark());
    }

    private void read() {
        FlatFileSource.Settings settings = last;
        Consumer<String> onFailure = message -> display.accept(Preview.failure(message));
        if (!settings.path().isSet()) {
            // Still by way of the background, which cancels the reading of the file before.
            Preview none = new Preview(List.of(), List.of(), "Choose a file to see its first rows.", false);
            context.inBackground(() -> none, display, onFailure);
        } else if (proposalDue) {
            context.inBackground(() -> ColumnProposal.guess(settings), this::adopt, onFailure);
        } else {
            context.inBackground(() -> Preview.of(settings), display, onFailure);
        }
    }

    private void adopt(List<FileColumn> guessed) {
        boolean byPosition = !columnsFromHeader && !last.header();
        List<FileColumn> merged = ColumnProposal.merge(guessed, last.columns(), guessedEarlier, byPosition);
        List<FileColumn> own = new ArrayList<>(last.columns());
        own.removeAll(new HashSet<>(guessedEarlier));
        guessedEarlier = new ArrayList<>(guessed);
        guessedEarlier.removeAll(new HashSet<>(own));
        columnsFromHeader = last.header();
        proposalDue = false;
        if (merged.equals(last.columns())) {
            read();
        } else {
            context.set("columns", merged);
        }
    }
}
