package io.millrace.web.editor;

import io.millrace.designer.api.EditorContext;
import io.millrace.designer.api.Form;
import io.millrace.web.record.Document;
import io.millrace.web.record.RecordOptions;
import io.millrace.web.record.Sample;
import java.awt.FlowLayout;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/** Keeps a preview in step with a source's settings, and proposes the record path and the columns when they are due. */
public final class RecordDraft<S extends Record> {
    private static final int PREVIEW_ROWS = 50;

    private final EditorContext<S> context;
    private final Function<S, RecordOptions> optionsOf;
    private final SamplePanel preview = new SamplePanel();
    private final JButton propose = new JButton("Propose Columns");
    private @Nullable Supplier<List<Document>> documents;
    private RecordOptions last;
    private boolean pathChosen;
    private boolean pathCleared;
    private boolean proposalDue;
    private boolean adopting;

    public RecordDraft(EditorContext<S> context, Function<S, RecordOptions> optionsOf) {
        this.context = context;
        this.optionsOf = optionsOf;
        this.last = optionsOf.apply(context.settings());
        this.pathChosen = !last.recordPath().isBlank();
        propose.setName("proposeColumns");
        propose.addActionListener(event -> {
            pathCleared = false;
            proposalDue = true;
            read();
        });
        context.onChange(settings -> changed(optionsOf.apply(settings)));
    }

    /** Adds the record path, the columns and the preview to a form, with any buttons of the caller's. */
    public Form addTo(Form form, JButton... buttons) {
        JPanel actions = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));
        for (JButton button : buttons) {
            actions.add(button);
            actions.add(Box.createHorizontalStrut(8));
        }
        actions.add(propose);
        return form.settings("recordPath", "expand")
                .growingRow("Columns", context.field("columns"))
                .row("", actions)
                .growingRow("Preview", preview);
    }

    /** Previews these documents from now on. The supplier is called off the event thread. */
    public void show(Supplier<List<Document>> source, boolean proposing) {
        documents = source;
        pathCleared = false;
        proposalDue |= proposing;
        propose.setEnabled(true);
        read();
    }

    /** Says why there is nothing to preview. */
    public void showNothing(String reason, boolean failed) {
        documents = null;
        propose.setEnabled(false);
        preview.explain(reason, failed);
    }

    private void changed(RecordOptions options) {
        RecordOptions before = last;
        last = options;
        if (adopting || options.equals(before)) {
            return;
        }
        boolean pathChanged = !options.recordPath().equals(before.recordPath());
        if (pathChanged) {
            pathCleared = options.recordPath().isBlank();
            pathChosen = !pathCleared;
        }
        if (!options.columns().equals(before.columns())) {
            proposalDue = false;
        } else if (pathChanged
                || !options.expand().equals(before.expand())
                || !options.format().equals(before.format())) {
            proposalDue = true;
        }
        read();
    }

    private void read() {
        Supplier<List<Document>> source = documents;
        if (source == null) {
            return;
        }
        RecordOptions current = optionsOf.apply(context.settings());
        RecordOptions options = proposalDue ? current.with(pathChosen ? current.recordPath() : "", List.of()) : current;
        context.inBackground(
                () -> Sample.take(options, source.get(), PREVIEW_ROWS), this::adopt, why -> preview.explain(why, true));
    }

    private void adopt(Sample sample) {
        if (documents == null) {
            return;
        }
        if (proposalDue) {
            proposalDue = false;
            adopting = true;
            try {
                // A path that the user has just cleared stays clear, so that they can type another.
                if (!pathChosen && !pathCleared) {
                    context.set("recordPath", sample.options().recordPath());
                }
                context.set("columns", sample.options().columns());
            } finally {
                adopting = false;
            }
        }
        preview.display(sample);
    }
}
