package io.millrace.designer.run;

import com.formdev.flatlaf.ui.FlatUIUtils;
import com.formdev.flatlaf.util.ColorFunctions;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.ResultRow;
import io.millrace.core.results.RunSnapshot;
import io.millrace.core.results.TaskState;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.geom.RoundRectangle2D;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.Icon;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.SwingConstants;
import javax.swing.table.TableCellRenderer;
import org.jspecify.annotations.Nullable;

/** Draws the cells of Execution Results. */
final class ResultRenderer extends JPanel implements TableCellRenderer {
    private static final int LONGEST_SHOWN = 400;

    private final Supplier<RunSnapshot> run;
    private final JLabel name = new JLabel();
    private final JLabel message = new JLabel();
    private final Map<Look, Icon> icons = new HashMap<>();
    private @Nullable TaskState bar;

    private record Look(String icon, Tone tone) {}

    ResultRenderer(Supplier<RunSnapshot> run) {
        super(new BorderLayout());
        this.run = run;
        add(name, BorderLayout.LINE_START);
        add(message);
    }

    @Override
    public Component getTableCellRendererComponent(
            JTable table, Object value, boolean selected, boolean focused, int index, int column) {
        ResultRow row = run.get().rows().get(index);
        boolean text = column == ResultsPane.TEXT;
        setBackground(selected ? table.getSelectionBackground() : table.getBackground());
        setBorder(BorderFactory.createEmptyBorder(0, text ? indentOf(row, table) : 0, 0, UIScale.scale(14)));
        name.setIcon(text ? icons.computeIfAbsent(lookOf(row), look -> Icons.of(look.icon(), 16, look.tone())) : null);
        name.setText(text ? row.name() : "");
        name.setIconTextGap(UIScale.scale(8));
        name.setForeground(Tone.TEXT.color());
        name.setBorder(BorderFactory.createEmptyBorder(
                0, 0, 0, UIScale.scale(row.name().isEmpty() ? 8 : 14)));
        String shown = text ? row.message() : String.valueOf(value);
        message.setText(
                shown.substring(0, Math.min(LONGEST_SHOWN, shown.length())).replace('\n', ' '));
        message.setHorizontalAlignment(text ? SwingConstants.LEADING : SwingConstants.TRAILING);
        message.setForeground(
                (row.name().isEmpty() || lookOf(row).tone() == Tone.FAILURE) && row.task() == null
                        ? Tone.TEXT.color()
                        : Tone.MUTED.color());
        bar = column == ResultsPane.TIMELINE ? row.task() : null;
        return this;
    }

    /** Stops at half the column, since packages that call each other nest deeper than any window is wide. */
    private static int indentOf(ResultRow row, JTable table) {
        int width = table.getColumnModel().getColumn(ResultsPane.TEXT).getWidth();
        return Math.min(UIScale.scale(16 + 20 * row.depth()), width / 2);
    }

    private static Look lookOf(ResultRow row) {
        TaskState task = row.task();
        if (task != null) {
            return lookOf(task.outcome());
        }
        return switch (row.kind()) {
            case ERROR -> new Look("failure", Tone.FAILURE);
            case WARNING -> new Look("warning", Tone.WARNING);
            default -> new Look("information", Tone.ACCENT);
        };
    }

    private static Look lookOf(@Nullable Outcome outcome) {
        if (outcome == null) {
            return new Look("running", Tone.ACCENT);
        }
        return switch (outcome) {
            case SUCCESS -> new Look("success", Tone.SUCCESS);
            case FAILURE -> new Look("failure", Tone.FAILURE);
            case CANCELLED -> new Look("cancelled", Tone.MUTED);
        };
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        TaskState task = bar;
        if (task != null) {
            run.get().task(StepPath.PACKAGE).ifPresent(whole -> paintBar((Graphics2D) graphics, task, whole));
        }
    }

    private void paintBar(Graphics2D graphics, TaskState task, TaskState whole) {
        Instant now = run.get().now();
        double least = UIScale.scale(8f);
        double scale = (getWidth() - least)
                / Math.max(1, Duration.between(whole.start(), whole.end(now)).toNanos());
        double start = Duration.between(whole.start(), task.start()).toNanos() * scale;
        double length = Duration.between(task.start(), task.end(now)).toNanos() * scale;
        Object[] hints = FlatUIUtils.setRenderingHints(graphics);
        graphics.setColor(ColorFunctions.fade(lookOf(task.outcome()).tone().color(), 0.7f));
        graphics.fill(new RoundRectangle2D.Double(
                start, (getHeight() - least) / 2, length + least, least, least * 0.75, least * 0.75));
        FlatUIUtils.resetRenderingHints(graphics, hints);
    }
}
