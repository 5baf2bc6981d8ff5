package io.millrace.designer.tables;

import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.api.dialect.TableList;
import io.millrace.api.dialect.TableName;
import io.millrace.api.flow.Output;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.layout.PaneVisibility;
import io.millrace.designer.preview.LivePreview;
import io.millrace.designer.preview.PreviewMessageBar;
import io.millrace.designer.preview.PreviewTable;
import io.millrace.designer.preview.ProfiledTable;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.ToolTabs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.PackageDocument;
import java.awt.BorderLayout;
import java.awt.Point;
import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JTabbedPane;
import javax.swing.SwingConstants;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/**
 * The Tables tab, which lists the tables of a database connection and shows the first rows of the selected one. A table
 * that is dragged onto the canvas becomes a source. It connects only when the user asks, and keeps no session open.
 */
public final class TablesPane extends JPanel {
    /** Long enough for the arrow keys to pass over a table without querying it. */
    private static final int DEBOUNCE_MILLIS = 150;

    private final PackageDocument document;
    private final FlowTabs flows;
    private final JTabbedPane tabs;
    private final BackgroundWorker listing = new BackgroundWorker();
    private final BackgroundWorker preparing = new BackgroundWorker();
    private final LivePreview preview = new LivePreview(this::redraw);
    private final TableNames names = new TableNames(new Gestures());
    private final PreviewTable rows = new PreviewTable("table-rows", "Rows of the table", false);
    private final JLabel caption = Widgets.named(Widgets.muted(""), "tables-caption");
    private final JButton add =
            Widgets.iconButton("plus", "Add a Source for This Table", () -> addSource(Optional.empty()));
    private final JButton cancel = Widgets.named(Widgets.button("Cancel", this::cancel), "tables-cancel");
    private final PreviewMessageBar remarks = new PreviewMessageBar("tables-remarks", cancel);
    private String connectionName = "";
    private @Nullable BrowsedConnection connection;
    private int tableCount;
    private String table = "";
    private String failure = "";
    private String notice = "";

    /** Adds the source that the user asked for before the table's columns were read. */
    private @Nullable Runnable pendingSource;

    /** The pane joins {@code tabs} when it first browses. */
    public TablesPane(PackageDocument document, FlowTabs flows, JTabbedPane tabs) {
        super(new MigLayout("insets 0, gap 0, fill", "[200!, fill][][grow, fill]", "[fill]"));
        this.document = document;
        this.flows = flows;
        this.tabs = tabs;
        JButton again = Widgets.iconButton("refresh", "Read the Tables Again", () -> browse(connectionName));
        JPanel tools = ToolTabs.toolsOf(this);
        tools.add(caption, "w 0:pref:");
        List.of(rows.searchButton(), add, again).forEach(button -> tools.add(button, "hidemode 3, gapx 0"));
        JPanel right = new JPanel(new BorderLayout());
        right.add(remarks, BorderLayout.NORTH);
        right.add(rows.component());
        add(names, "h 0:100:, growy");
        add(new JSeparator(SwingConstants.VERTICAL), "w pref!, growy");
        add(right, "w 0:100:, h 0:100:, growy");
        document.onChange(this::forgetIfChanged);
    }

    /** Shows the pane, connects, and lists the tables of the connection of this name. */
    public void browse(String name) {
        if (tabs.indexOfComponent(this) < 0) {
            tabs.addTab("Tables", this);
        }
        tabs.setSelectedComponent(this);
        PaneVisibility.reveal(tabs);
        document.pendingInput().commit();
        String selected = name.equals(connectionName) ? table : "";
        connectionName = name;
        forget("There is no longer a connection " + Wording.quote(name) + ".");
        BrowsedConnection.of(document, name).ifPresent(found -> {
            connection = found;
            notice = "";
            listing.replace(
                    found::tables,
                    tables -> {
                        tableCount = tables.size();
                        names.show(tables);
                        names.select(selected);
                        redraw();
                    },
                    this::fail);
        });
        redraw();
    }

    /** Rows of another database must not stay under this connection's name, as after a change of environment. */
    private void forgetIfChanged() {
        if (connection != null
                && !BrowsedConnection.of(document, connectionName).equals(Optional.of(connection))) {
            forget("The connection's settings may have changed. Click the round arrow to read its tables again.");
            redraw();
        }
    }

    private void forget(String why) {
        listing.cancel();
        stopReading();
        connection = null;
        table = "";
        tableCount = 0;
        notice = why;
        names.show(List.of());
    }

    private void stopReading() {
        preparing.cancel();
        preview.follow(null);
        pendingSource = null;
        failure = "";
        notice = "";
    }

    private void cancel() {
        listing.cancel();
        stopReading();
        notice = "Cancelled. Click the round arrow to read again.";
        redraw();
    }

    private void fail(String why) {
        failure = why;
        redraw();
    }

    private void read(String selected) {
        BrowsedConnection from = connection;
        if (from == null || selected.equals(table)) {
            return;
        }
        stopReading();
        table = selected;
        preparing.replaceAfter(
                DEBOUNCE_MILLIS,
                () -> from.preview(selected),
                target -> {
                    preview.follow(target);
                    preview.runOnRequest();
                },
                this::fail);
        redraw();
    }

    private boolean isBusy() {
        return listing.isBusy() || preparing.isBusy() || preview.isReading();
    }

    private ProfiledTable sample() {
        return preview.result().map(result -> result.outputs().get(Output.MAIN)).orElse(ProfiledTable.NONE);
    }

    private void addSource(Optional<Point> onScreen) {
        Schema columns = sample().table().schema();
        if (isBusy()) {
            pendingSource = () -> addSource(onScreen);
        } else if (connection != null && columns.size() > 0) {
            flows.addSource(
                    connection.source(table, columns),
                    "Load " + TableName.parse(table).table().strip(),
                    onScreen);
        } else if (!table.isEmpty()) {
            document.notifier().notice("No source was added, because the columns of " + table + " were not read.");
        }
    }

    private void redraw() {
        Optional<LivePreview.Result> result = preview.result();
        String error = result.map(LivePreview.Result::ownError).orElse(failure);
        if (isBusy()) {
            remarks.show("running", Tone.ACCENT, List.of("Reading…"), cancel);
        } else if (error.isEmpty()) {
            remarks.show("information", Tone.MUTED, notice.isEmpty() ? List.of() : List.of(notice));
        } else {
            remarks.show("failure", Tone.FAILURE, List.of(error));
        }
        boolean listed = connection != null && !isBusy() && error.isEmpty() && notice.isEmpty();
        String count = (tableCount == TableList.MAX_TABLES ? "The first " : "") + Wording.count(tableCount, "table");
        caption.setText(result.filter(known -> !known.outputs().isEmpty())
                        .map(known -> known.extent(Output.MAIN) + " · ")
                        .orElse(listed ? count + " · " : "")
                + connectionName
                + (table.isEmpty() ? "" : " › " + table));
        caption.setToolTipText(caption.getText());
        add.setVisible(sample().columns().size() > 0);
        rows.show(sample(), column -> false, listed ? hint() : "");
        Runnable due = pendingSource;
        if (due != null && !isBusy()) {
            pendingSource = null;
            due.run();
        }
    }

    private String hint() {
        if (tableCount == 0) {
            return "The database has no tables.";
        }
        return table.isEmpty() ? "Select a table to see its rows, or drag it onto the canvas." : "No rows.";
    }

    private final class Gestures implements TableNames.Listener {
        @Override
        public void selected(String name) {
            read(name);
        }

        @Override
        public boolean hover(Point onScreen) {
            return document.catalog()
                    .find(BrowsedConnection.SOURCE_TYPE)
                    .filter(type -> flows.hover(type, onScreen))
                    .isPresent();
        }

        @Override
        public void drop(Point onScreen) {
            boolean onCanvas = hover(onScreen);
            flows.inFront().ifPresent(view -> view.canvas().showDropPreview(null, null));
            if (onCanvas) {
                addSource(Optional.of(onScreen));
            }
        }

        @Override
        public void add() {
            addSource(Optional.empty());
        }
    }
}
