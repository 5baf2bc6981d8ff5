package io.millrace.designer.run;

import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.event.Durations;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.ResultRow;
import io.millrace.core.results.RunSnapshot;
import io.millrace.core.results.TaskState;
import io.millrace.designer.widget.HintedTable;
import io.millrace.designer.widget.MessageTable;
import io.millrace.designer.widget.Widgets;
import java.awt.Rectangle;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JTable;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.TableColumn;

/** Execution Results: each task that has started, with its messages below it and a bar for when it ran. */
public final class ResultsPane {
    static final int TEXT = 0;
    static final int TIMELINE = 1;
    static final int DURATION = 2;

    private final Model model = new Model();
    private final JTable table = Widgets.named(new HintedTable(model, "Press F5 to run the package."), "results");
    private final MessageTable pane;
    private RunSnapshot run = RunSnapshot.NONE;
    private boolean wasRunning;

    public ResultsPane(Runner runner, Consumer<StepPath> onReveal) {
        pane = new MessageTable(
                table,
                row -> rows().get(row).task() == null ? textOf(rows().get(row)) : "",
                row -> onReveal.accept(rows().get(row).source()));
        table.setDefaultRenderer(Object.class, new ResultRenderer(() -> run));
        fixWidth(table.getColumnModel().getColumn(TIMELINE), 200);
        fixWidth(table.getColumnModel().getColumn(DURATION), 90);
        table.getAccessibleContext().setAccessibleName("Execution Results");
        runner.onChange(() -> show(runner.snapshot(), runner.isRunning()));
    }

    private static void fixWidth(TableColumn column, int width) {
        column.setMaxWidth(UIScale.scale(width));
        column.setPreferredWidth(UIScale.scale(width));
    }

    public JComponent component() {
        return pane;
    }

    private List<ResultRow> rows() {
        return run.rows();
    }

    private void show(RunSnapshot snapshot, boolean running) {
        Rectangle visible = table.getVisibleRect();
        boolean following = table.getSelectedRow() < 0 && visible.getMaxY() >= table.getHeight() - table.getRowHeight();
        int before = rows().size();
        run = snapshot;
        if (rows().size() < before) {
            model.fireTableDataChanged();
        } else if (rows().size() > before) {
            model.fireTableRowsInserted(before, rows().size() - 1);
            if (following) {
                pane.validate();
                table.scrollRectToVisible(table.getCellRect(rows().size() - 1, TEXT, true));
            }
        }
        table.repaint();
        if (wasRunning && !running) {
            IntStream.range(0, rows().size())
                    .filter(row -> rows().get(row).kind() == ResultRow.Kind.ERROR)
                    .findFirst()
                    .ifPresent(pane::select);
        }
        wasRunning = running;
    }

    private static String textOf(ResultRow row) {
        return row.name().isEmpty() || row.message().isEmpty()
                ? row.name() + row.message()
                : row.name() + ": " + row.message();
    }

    private final class Model extends AbstractTableModel {
        @Override
        public int getRowCount() {
            return rows().size();
        }

        @Override
        public int getColumnCount() {
            return DURATION + 1;
        }

        /** Plain text, which is what Copy and screen readers get. */
        @Override
        public Object getValueAt(int index, int column) {
            ResultRow row = rows().get(index);
            TaskState task = row.task();
            if (column == TEXT) {
                return textOf(row);
            }
            return column == DURATION && task != null
                    ? Durations.describe(Duration.between(task.start(), task.end(run.now())))
                    : "";
        }
    }
}
