package io.millrace.web.editor;

import static io.millrace.web.Quotes.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.designer.api.EditorContext;
import io.millrace.web.json.JsonFormat;
import io.millrace.web.json.JsonLayout;
import io.millrace.web.record.Document;
import io.millrace.web.record.RecordColumn;
import io.millrace.web.record.RecordOptions;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RecordDraftTest {
    private static final List<RecordColumn> OWN = List.of(new RecordColumn("mine", DataType.INT, "x", ""));

    private final List<Consumer<RecordOptions>> listeners = new ArrayList<>();
    private RecordOptions settings = new RecordOptions(new JsonFormat(JsonLayout.AUTO), "", "", List.of(), true, "");

    /** A dialog whose settings are the options themselves, and whose background work is done at once. */
    @SuppressWarnings("unchecked")
    private RecordDraft<RecordOptions> open() {
        Object context = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {EditorContext.class}, (proxy, method, given) -> {
                    switch (method.getName()) {
                        case "onChange" -> listeners.add((Consumer<RecordOptions>) given[0]);
                        case "inBackground" -> ((Consumer<Object>) given[1]).accept(((Callable<?>) given[0]).call());
                        case "set" ->
                            change(
                                    given[0].equals("columns")
                                            ? settings.with(settings.recordPath(), (List<RecordColumn>) given[1])
                                            : settings.with((String) given[1], settings.columns()));
                        default -> {}
                    }
                    return settings;
                });
        return new RecordDraft<>((EditorContext<RecordOptions>) context, options -> options);
    }

    private void change(RecordOptions changed) {
        settings = changed;
        listeners.forEach(listener -> listener.accept(changed));
    }

    private static Supplier<List<Document>> file(String content) {
        byte[] bytes = json(content).getBytes(UTF_8);
        return () -> List.of(new Document("in.json", bytes.length, () -> new ByteArrayInputStream(bytes)));
    }

    private String proposal() {
        return settings.recordPath()
                + settings.columns().stream().map(RecordColumn::name).toList();
    }

    @Test
    void eachFileThatIsPickedGetsAProposal() {
        RecordDraft<RecordOptions> draft = open();

        draft.show(file("{'a': [{'x': 1}]}"), true);
        assertThat(proposal()).isEqualTo("a[x]");

        draft.show(file("{'b': [{'y': 1}]}"), true);
        assertThat(proposal()).isEqualTo("b[y]");
    }

    @Test
    void aPathThatTheUserTypesOrClearsStays() {
        open().show(file("{'a': [{'x': 1}], 'b': [{'y': 1}]}"), true);

        change(settings.with("b", settings.columns()));
        assertThat(proposal()).isEqualTo("b[y]");

        change(settings.with("", settings.columns()));
        assertThat(proposal()).isEqualTo("[x]");
    }

    @Test
    void neitherOpeningNorEditingAColumnProposes() {
        open().show(file("[{'x': 1, 'y': 2}]"), false);
        assertThat(proposal()).isEqualTo("[]");

        change(settings.with("", OWN));
        assertThat(settings.columns()).isEqualTo(OWN);
    }
}
