package io.millrace.duckdb;

import io.millrace.api.Wording;
import io.millrace.api.flow.FilePreview;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableModel;
import org.jspecify.annotations.Nullable;

/** Reads a file's columns as soon as it is picked, and shows its first rows. */
public final class ParquetSourceEditor implements Editor<ParquetSource.Settings> {
    private static final int ROWS = 50;
    private static final int VISIBLE_ROWS = 6;
    private static final int WIDEST_COLUMN = 260;

    @Override
    public Class<ParquetSource> plugin() {
        return ParquetSource.class;
    }

    @Override
    public JComponent create(EditorContext<ParquetSource.Settings> context) {
        Sample sample = new Sample(context);
        JComponent panel = context.form()
                .setting("path")
                .settings("folder", "pattern")
                .settings("fileNameColumn", "severalFiles")
                .growingRow("Columns", context.field("columns"))
                .row("", sample.note.after("Read Columns from File", () -> sample.read(true)))
                .growingRow("Preview", new JScrollPane(sample.table))
                .panel();
        context.onChange(sample::follow);
        return panel;
    }

    private static final class Sample {
        private final EditorContext<ParquetSource.Settings> context;
        private final DefaultTableModel model = new DefaultTableModel();
        private final JTable table = new JTable(model);
        private final Note note = new Note("previewNote");
        private List<Object> files = List.of();

        Sample(EditorContext<ParquetSource.Settings> context) {
            this.context = context;
            table.setName("preview");
            table.setDefaultEditor(Object.class, null);
            table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
            table.setFillsViewportHeight(true);
            table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));
            for (Object renderer : List.of(
                    table.getDefaultRenderer(Object.class),
                    table.getTableHeader().getDefaultRenderer())) {
                if (renderer instanceof JComponent label) {
                    label.putClientProperty("html.disable", true);
                }
            }
        }

        /** Opening the editor keeps the stored columns, and picking another file replaces them. */
        void follow(ParquetSource.Settings settings) {
            List<Object> chosen = List.of(settings.path(), settings.folder(), settings.pattern());
            if (!chosen.equals(files)) {
                boolean picked = !files.isEmpty();
                files = chosen;
                read(picked || settings.columns().isEmpty());
            }
        }

        void read(boolean takeColumns) {
            ParquetSource.Settings settings = context.settings();
            model.setColumnCount(0);
            if (!settings.path().isSet() && !settings.folder().isSet()) {
                note.say("Choose a file to see its columns and first rows.");
                return;
            }
            context.inBackground(
                    () -> new ParquetSource().preview(settings, Set.of(), ROWS),
                    preview -> {
                        show(preview);
                        if (takeColumns) {
                            preview.settings().forEach(context::set);
                        }
                    },
                    note::complain);
        }

        private void show(FilePreview preview) {
            note.say("The file has " + Wording.count(preview.columns().size(), "column") + ".");
            model.setDataVector(
                    preview.rows().stream().map(List::toArray).toArray(Object[][]::new),
                    preview.columns().stream().map(FilePreview.Heading::name).toArray());
            FontMetrics font = table.getFontMetrics(table.getFont());
            for (int column = 0; column < model.getColumnCount(); column++) {
                int width = font.stringWidth(model.getColumnName(column));
                for (List<@Nullable String> row : preview.rows()) {
                    width = Math.max(width, font.stringWidth(Objects.toString(row.get(column), "")));
                }
                table.getColumnModel()
                        .getColumn(column)
                        .setPreferredWidth(Math.min(width, WIDEST_COLUMN) + table.getRowHeight());
            }
        }
    }
}
