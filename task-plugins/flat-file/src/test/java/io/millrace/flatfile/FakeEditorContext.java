package io.millrace.flatfile;

import io.millrace.api.Location;
import io.millrace.api.connection.Connections;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Variables;
import io.millrace.api.setting.ColumnName;
import io.millrace.designer.api.EditorContext;
import io.millrace.designer.api.Form;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javax.swing.JComponent;

/** A draft with no window, whose background work waits until the test lets it finish. */
final class FakeEditorContext implements EditorContext<FlatFileSource.Settings> {
    private final List<Consumer<FlatFileSource.Settings>> listeners = new ArrayList<>();
    private FlatFileSource.Settings settings;
    private Runnable waiting;

    FakeEditorContext(FlatFileSource.Settings settings) {
        this.settings = settings;
    }

    void finishWork() {
        while (waiting != null) {
            Runnable work = waiting;
            waiting = null;
            work.run();
        }
    }

    @Override
    public FlatFileSource.Settings settings() {
        return settings;
    }

    @Override
    public void set(String setting, Object value) {
        try {
            List<Object> values = new ArrayList<>();
            for (RecordComponent component : FlatFileSource.Settings.class.getRecordComponents()) {
                values.add(
                        component.getName().equals(setting)
                                ? value
                                : component.getAccessor().invoke(settings));
            }
            settings = (FlatFileSource.Settings)
                    FlatFileSource.Settings.class.getConstructors()[0].newInstance(values.toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(setting, e);
        }
        listeners.forEach(listener -> listener.accept(settings));
    }

    @Override
    public void onChange(Consumer<FlatFileSource.Settings> listener) {
        listeners.add(listener);
        listener.accept(settings);
    }

    @Override
    public <T> void inBackground(Callable<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
        waiting = () -> {
            try {
                onResult.accept(work.call());
            } catch (Exception e) {
                onFailure.accept(e.getMessage());
            }
        };
    }

    @Override
    public Schema inputColumns() {
        return Schema.EMPTY;
    }

    @Override
    public Variables variables() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Location location() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> feeders() {
        return List.of();
    }

    @Override
    public List<Schema> inputs() {
        return List.of(inputColumns());
    }

    @Override
    public <R extends Record> Optional<R> connectionSettings(String name, Class<R> type) {
        return Optional.empty();
    }

    @Override
    public Form form() {
        throw new UnsupportedOperationException();
    }

    @Override
    public JComponent field(String setting) {
        throw new UnsupportedOperationException();
    }

    @Override
    public JComponent columnPicker(List<ColumnName> ticked, Consumer<List<ColumnName>> onPick) {
        throw new UnsupportedOperationException();
    }

    @Override
    public JComponent filePicker(Consumer<Path> onPick) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <T> void withConnections(Connections.Work<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
        throw new UnsupportedOperationException();
    }
}
