package io.millrace.web.rest;

import io.millrace.api.data.Variables;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import io.millrace.web.editor.RecordDraft;
import io.millrace.web.http.HttpSession;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JComponent;

/** Edits a REST Source. It sends no request until the user asks for a sample. */
public final class RestSourceEditor implements Editor<RestSource.Settings> {
    @Override
    public Class<RestSource> plugin() {
        return RestSource.class;
    }

    @Override
    public JComponent create(EditorContext<RestSource.Settings> context) {
        RecordDraft<RestSource.Settings> draft = new RecordDraft<>(context, RestSource.Settings::options);
        draft.showNothing("Fetch Sample asks the API for its first page.", false);
        JButton fetch = new JButton("Fetch Sample");
        fetch.setName("fetchSample");
        fetch.addActionListener(event -> fetch(context, draft));
        return draft.addTo(context.form().tab("General").settings("connection", "url"), fetch)
                .tab("Request")
                .settings("method", "contentType")
                .setting("body")
                .setting("repeatable")
                .setting("query")
                .tab("Placeholders and headers")
                .setting("placeholders")
                .setting("headers")
                .tab("Paging")
                .setting("paging")
                .setting("linkField")
                .setting("cursorField")
                .settings("pageParameter", "firstPage")
                .setting("maxPages")
                .tab("Advanced")
                .setting("format")
                .setting("keepPrefixes")
                .setting("reportOtherFields")
                .panel();
    }

    private static void fetch(EditorContext<RestSource.Settings> context, RecordDraft<RestSource.Settings> draft) {
        RestSource.Settings settings = context.settings();
        Variables variables = context.variables();
        draft.showNothing("Fetching the first page…", false);
        context.withConnections(
                connections -> {
                    // Closing the dialog interrupts the thread, which ends the request.
                    HttpSession session = settings.request().session(connections, () -> false, retry -> {});
                    return new Pager(settings, session, variables, PageStore.inMemory()).first();
                },
                page -> draft.show(
                        () -> List.of(page), context.settings().columns().isEmpty()),
                why -> draft.showNothing(why, true));
    }
}
