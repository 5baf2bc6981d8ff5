package io.millrace.designer.start;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.api.MillraceException;
import io.millrace.api.data.ValueException;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.plugin.PluginType;
import io.millrace.designer.editor.NewConnection;
import io.millrace.designer.widget.FileDialogs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import net.miginfocom.swing.MigLayout;

/** Asks where the rows of an import go, with an answer proposed for everything. */
final class TargetForm extends JPanel {
    /** Excel's limit for a sheet. */
    private static final int LONGEST_NAME = 31;

    private final Workspace scratch;
    private final DataFile source;
    private final JComboBox<Target.Kind> kind = Widgets.named(new JComboBox<>(), "import-kind");
    private final JTextField file = Widgets.named(new JTextField(), "import-file");
    private final JComboBox<String> connection = Widgets.named(new JComboBox<>(), "import-connection");
    private final JTextField name = Widgets.named(new JTextField(), "import-name");
    private final JCheckBox replace =
            Widgets.named(new JCheckBox("Delete the table's rows before each load"), "import-replace");
    private final JPanel fileRow = Widgets.labelled("File", file);
    private final JPanel connectionRow = Widgets.labelled("Connection", connection);
    private final JPanel tableRow = Widgets.labelled("Name", name);
    private final JButton newConnection = Widgets.button("New...", this::offerConnections);

    /** Takes the workspace whose connections it offers, and to which it adds a new one. */
    TargetForm(Workspace scratch, DataFile source) {
        super(new MigLayout("insets 0, gap 12 10, fillx, hidemode 3"));
        this.scratch = scratch;
        this.source = source;
        Stream.of(Target.Kind.values())
                .filter(each -> scratch.catalog().find(each.plugin).isPresent())
                .forEach(kind::addItem);
        String plain = source.stem().replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_");
        name.setText(plain.substring(0, Math.min(plain.length(), LONGEST_NAME)));
        file.putClientProperty(
                FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT,
                Widgets.iconButton("folder", "Browse...", this::browse));
        add(Widgets.labelled("Load the rows into", kind), "w 220!");
        add(fileRow, "w 0:100:, growx, pushx");
        add(connectionRow, "w 0:100:, growx, pushx");
        add(newConnection, "bottom");
        add(tableRow, "w 190!");
        add(replace, "newline, span, hidemode 0");
        kind.addActionListener(event -> followKind());
        followKind();
        scratch.onChange(this::listConnections);
    }

    private Target.Kind kind() {
        return Objects.requireNonNullElse((Target.Kind) kind.getSelectedItem(), Target.Kind.CSV);
    }

    private void followKind() {
        Target.Kind chosen = kind();
        Path beside = source.path().resolveSibling(source.stem() + chosen.ending);
        boolean isSource = DataFile.nameOf(beside).equalsIgnoreCase(DataFile.nameOf(source.path()));
        showFile(isSource ? beside.resolveSibling(source.stem() + " copy" + chosen.ending) : beside);
        fileRow.setVisible(chosen != Target.Kind.CONNECTION);
        connectionRow.setVisible(chosen == Target.Kind.CONNECTION);
        newConnection.setVisible(chosen == Target.Kind.CONNECTION);
        ((JLabel) tableRow.getComponent(0)).setText(chosen.named);
        tableRow.setVisible(!chosen.named.isEmpty());
        replace.setVisible(chosen.isTable());
    }

    private void showFile(Path path) {
        file.setText(StoredPaths.store(path, scratch.configurer().folder()));
    }

    private void browse() {
        FileDialogs.in(
                        Objects.requireNonNullElse(source.path().getParent(), source.path()),
                        "Choose a New or Existing File")
                .save(this)
                .ifPresent(this::showFile);
    }

    private static boolean isDatabase(PluginType type) {
        return Connection.class.isAssignableFrom(type.provides());
    }

    private void listConnections() {
        PackageDefinition definition = scratch.definition();
        definition.connections().forEach((known, path) -> {
            boolean listed = IntStream.range(0, connection.getItemCount())
                    .mapToObj(connection::getItemAt)
                    .anyMatch(known::equals);
            if (!listed
                    && definition
                            .find(path)
                            .flatMap(step -> scratch.catalog().find(step.type()))
                            .filter(TargetForm::isDatabase)
                            .isPresent()) {
                connection.addItem(known);
            }
        });
    }

    private void offerConnections() {
        NewConnection.offer(newConnection, scratch, Connection.class, connection::setSelectedItem);
    }

    /** Returns the answers, or throws a {@link MillraceException} that says which is missing. */
    Target target() {
        Target.Kind chosen = kind();
        String through = Objects.toString(connection.getSelectedItem(), "");
        if (chosen == Target.Kind.CONNECTION && through.isEmpty()) {
            throw refusal(newConnection, "There is no connection yet. Click New to add one.");
        }
        if (!chosen.named.isEmpty() && name.getText().isBlank()) {
            throw refusal(name, "Give the " + chosen.named.toLowerCase(Locale.ROOT) + " a name.");
        }
        Path path = chosen == Target.Kind.CONNECTION ? Path.of("") : chosenFile();
        return new Target(chosen, path, through, name.getText().strip(), replace.isSelected());
    }

    private Path chosenFile() {
        if (file.getText().isBlank()) {
            throw refusal(file, "Name the file to write.");
        }
        try {
            Path path = StoredPaths.resolve(
                    file.getText().strip(), scratch.configurer().folder());
            if (path.equals(source.path())) {
                throw refusal(file, "That is the file that is read. Name another.");
            }
            return path;
        } catch (ValueException e) {
            throw refusal(file, String.valueOf(e.getMessage()));
        }
    }

    private static MillraceException refusal(JComponent field, String message) {
        field.requestFocusInWindow();
        return new MillraceException(message);
    }
}
