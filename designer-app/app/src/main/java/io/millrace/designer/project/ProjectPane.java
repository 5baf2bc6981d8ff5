package io.millrace.designer.project;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import io.millrace.designer.editor.EditorDialog;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.DefaultListCellRenderer;
import javax.swing.Icon;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.Timer;
import javax.swing.UIManager;
import net.miginfocom.swing.MigLayout;

/** The project around the open package, with its other packages. */
public final class ProjectPane extends JPanel {
    private static final int POLL_MILLIS = 2_000;

    private final Workspace workspace;
    private final CardLayout cards = new CardLayout();
    private final JLabel title = Widgets.styled(Widgets.named(new JLabel(), "project-name"), "title");
    private final JList<Path> list = Widgets.named(new JList<>(), "packages");
    private final JTextArea trouble = Widgets.paragraph("", Tone.FAILURE);
    private final Background listing = new Background();
    private final Timer polling = new Timer(POLL_MILLIS, event -> listPackages());
    private List<Path> packages = List.of();
    private List<Optional<Path>> listedFor = List.of();

    /** What the pane asks of the window. */
    public interface Actions {
        void open(Path packageFile);

        void newProject();

        void newPackage();
    }

    public ProjectPane(Workspace workspace, Actions actions) {
        this.workspace = workspace;
        setName("project");
        getAccessibleContext().setAccessibleName("Project");
        setLayout(cards);
        add(invitation(actions), "none");
        add(contents(actions), "project");
        // Others add and remove files too.
        addHierarchyListener(event -> {
            if (isShowing()) {
                polling.start();
            } else {
                polling.stop();
            }
        });
        workspace.onChange(this::refresh);
    }

    private static JPanel invitation(Actions actions) {
        JPanel panel = new JPanel(new MigLayout("insets 14, gap 0 12, fillx, wrap", "[fill]"));
        panel.add(
                Widgets.paragraph(
                        "This package stands alone. A project is a folder of packages that share connections and"
                                + " parameters, with other values in each environment, such as dev and prod.",
                        Tone.MUTED),
                "w 0:100:");
        panel.add(Widgets.button("New Project...", actions::newProject), "wmin 0");
        return panel;
    }

    private JPanel contents(Actions actions) {
        Runnable open = () -> Optional.ofNullable(list.getSelectedValue())
                .filter(chosen -> !isOpen(chosen))
                .ifPresent(actions::open);
        list.getAccessibleContext().setAccessibleName("Packages of the project");
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setCellRenderer(new Renderer());
        list.setFixedCellWidth(1);
        list.putClientProperty(
                FlatClientProperties.STYLE, "selectionArc: 8; selectionInsets: 0,6,0,6; cellMargins: 5,14,5,14");
        list.registerKeyboardAction(event -> open.run(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
        list.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (event.getClickCount() == 2) {
                    open.run();
                }
            }
        });
        title.setIcon(Icons.of("project", 18, Tone.ACCENT));
        title.setIconTextGap(UIScale.scale(8));
        JPanel panel = new JPanel(new MigLayout("insets 14 0 12 0, gap 0 6, fill, wrap, hidemode 3", "[fill]"));
        panel.add(title, "gap 14 14, w 0:100:");
        panel.add(Widgets.styled(new JLabel("PACKAGES"), "section"), "split 2, gapleft 14, growx");
        panel.add(Widgets.iconButton("plus", "New Package...", actions::newPackage), "grow 0, gapright 8");
        panel.add(trouble, "gap 14 14, w 0:100:");
        panel.add(Widgets.borderless(list), "grow, pushy, wmin 0, hmin 0");
        panel.add(
                Widgets.button("Environments...", () -> EnvironmentsDialog.open(this, workspace)), "gap 14 14, wmin 0");
        panel.add(
                Widgets.button("Project Settings...", () -> EditorDialog.open(this, workspace, StepPath.PROJECT)),
                "gap 14 14, wmin 0");
        trouble.setVisible(false);
        return panel;
    }

    private Optional<Path> openFile() {
        return workspace.file().map(file -> file.path().toAbsolutePath().normalize());
    }

    private boolean isOpen(Path file) {
        return openFile().equals(Optional.of(file));
    }

    private void refresh() {
        Optional<Project> project = workspace.project();
        cards.show(this, project.isPresent() ? "project" : "none");
        project.ifPresent(shown -> {
            title.setText(shown.root().name());
            title.setToolTipText(shown.folder().toString());
        });
        List<Optional<Path>> subject = List.of(project.map(Project::folder), openFile());
        if (!subject.equals(listedFor)) {
            listedFor = subject;
            showPackages(openFile().stream().toList());
            listPackages();
        }
    }

    private void listPackages() {
        Optional<ProjectFile> file = workspace.projectFile();
        Optional<Path> open = openFile();
        listing.replace(
                () -> Stream.concat(file.stream().flatMap(project -> project.packages().stream()), open.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                this::showPackages,
                why -> {
                    trouble.setText(why);
                    trouble.setVisible(true);
                });
    }

    private void showPackages(List<Path> found) {
        trouble.setVisible(false);
        if (!found.equals(packages)) {
            packages = found;
            list.setListData(found.toArray(Path[]::new));
            openFile().ifPresent(open -> list.setSelectedValue(open, true));
        }
    }

    private final class Renderer extends DefaultListCellRenderer {
        private final Icon open = Icons.of("package", 16, Tone.ACCENT);
        private final Icon closed = Icons.of("package", 16, Tone.MUTED);

        @Override
        public Component getListCellRendererComponent(
                JList<?> in, Object value, int index, boolean selected, boolean focused) {
            Path file = (Path) value;
            super.getListCellRendererComponent(in, PackageFile.nameOf(file), index, selected, false);
            setIcon(isOpen(file) ? open : closed);
            setIconTextGap(UIScale.scale(8));
            setFont(isOpen(file) ? UIManager.getFont("semibold.font") : in.getFont());
            setToolTipText(isOpen(file) ? "This package is open" : "Double-click to open " + file.getFileName());
            return this;
        }
    }
}
