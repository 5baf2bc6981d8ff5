package io.millrace.designer.findusages;

import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.refactoring.NameUsage;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.HintedTable;
import io.millrace.designer.widget.MessageTable;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import io.millrace.designer.workspace.UsageResults;
import java.awt.BorderLayout;
import java.awt.Component;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;

/**
 * The Usages tab. It lists the results of Find Usages, or the lines to review after a rename, and opens the chosen one.
 */
public final class UsagesPane extends JPanel {
    private static final String HINT = "Find Usages on a variable, parameter, connection or column lists them here.";
    private static final int TEXT_COLUMN = 2;

    private final PackageDocument document;
    private final JLabel heading = Widgets.named(new JLabel(), "usages-heading");
    private final Rows rows = new Rows();
    private final Consumer<NameUsage> onOpen;
    private List<UsageResults.ExternalUsage> places = List.of();
    private int ownPlaces;
    private int generation;

    public UsagesPane(PackageDocument document, Consumer<NameUsage> onOpen) {
        super(new BorderLayout());
        this.document = document;
        this.onOpen = onOpen;
        JTable table = Widgets.named(new HintedTable(rows, ""), "usages");
        table.getAccessibleContext().setAccessibleName("Usages");
        table.setDefaultRenderer(Object.class, new Renderer());
        table.getColumnModel().getColumn(0).setPreferredWidth(UIScale.scale(200));
        table.getColumnModel().getColumn(1).setPreferredWidth(UIScale.scale(200));
        table.getColumnModel().getColumn(TEXT_COLUMN).setPreferredWidth(UIScale.scale(520));
        heading.setBorder(BorderFactory.createEmptyBorder(UIScale.scale(8), UIScale.scale(16), UIScale.scale(6), 0));
        add(heading, BorderLayout.NORTH);
        add(new MessageTable(
                table,
                row -> places.get(row).place().text(),
                row -> places.get(row).open().run()));
        show(new UsageResults(HINT, List.of()));
        document.onChange(() -> {
            if (generation != document.generation()) {
                generation = document.generation();
                show(new UsageResults(HINT, List.of()));
            }
        });
    }

    public void show(UsageResults findings) {
        heading.setText(findings.heading());
        ownPlaces = findings.places().size();
        places = Stream.concat(
                        findings.places().stream()
                                .map(place -> new UsageResults.ExternalUsage(
                                        document.definition(), place, () -> onOpen.accept(place))),
                        findings.elsewhere().stream())
                .toList();
        rows.fireTableDataChanged();
    }

    private String labelOf(NameUsage place, PackageDefinition definition) {
        List<String> at = place.pointer();
        List<String> rest = at.subList(1, at.size());
        return switch (at.get(0)) {
            case "after" -> "Constraint";
            case "variables" -> "Variable " + rest.get(0);
            default ->
                (at.get(0).equals("expressions") ? "fx " : "")
                        + definition
                                .find(place.step())
                                .flatMap(step -> document.catalog().find(step.type()))
                                .map(type -> type.settings().labelOf(rest))
                                .filter(label -> !label.isEmpty())
                                .orElse(rest.get(0));
        };
    }

    private final class Rows extends AbstractTableModel {
        @Override
        public int getRowCount() {
            return places.size();
        }

        @Override
        public int getColumnCount() {
            return TEXT_COLUMN + 1;
        }

        @Override
        public Object getValueAt(int row, int column) {
            NameUsage place = places.get(row).place();
            PackageDefinition definition =
                    row < ownPlaces ? document.definition() : places.get(row).definition();
            if (column == 0) {
                boolean named = row >= ownPlaces || place.step().isPackage();
                return Stream.concat(
                                Stream.of(named ? definition.name() : ""),
                                place.step().segments().stream().map(StepPath.Segment::name))
                        .filter(name -> !name.isEmpty())
                        .collect(Collectors.joining(" › "));
            }
            return column == TEXT_COLUMN ? place.text().strip().replaceAll("\\s+", " ") : labelOf(place, definition);
        }
    }

    private static final class Renderer extends DefaultTableCellRenderer {
        @Override
        public Component getTableCellRendererComponent(
                JTable table, Object value, boolean selected, boolean focused, int row, int column) {
            super.getTableCellRendererComponent(table, value, selected, false, row, column);
            setForeground((column == 1 ? Tone.MUTED : Tone.TEXT).color());
            setBorder(BorderFactory.createEmptyBorder(0, UIScale.scale(16), 0, 0));
            return this;
        }
    }
}
