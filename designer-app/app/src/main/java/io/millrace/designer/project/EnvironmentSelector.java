package io.millrace.designer.project;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.workspace.Workspace;
import java.awt.Dimension;
import javax.swing.JButton;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;

/** Chooses the environment in which the package is validated and run. It shows only in a project. */
public final class EnvironmentSelector extends JButton {
    private static final int WIDEST = 200;

    private final Workspace workspace;

    public EnvironmentSelector(Workspace workspace) {
        this.workspace = workspace;
        setName("environment");
        getAccessibleContext().setAccessibleName("Environment");
        setToolTipText("The environment whose values are checked and run");
        setIcon(Icons.of("chevron-down", 14, Tone.MUTED));
        setHorizontalTextPosition(LEADING);
        setRequestFocusEnabled(false);
        putClientProperty(FlatClientProperties.STYLE, "margin: 4,10,4,8; iconTextGap: 12");
        addActionListener(event -> showMenu());
        workspace.onChange(() -> {
            setVisible(workspace.project().isPresent());
            setText("Env: " + (workspace.environment().isEmpty() ? "none" : workspace.environment()));
        });
    }

    @Override
    public Dimension getPreferredSize() {
        Dimension wanted = super.getPreferredSize();
        return new Dimension(Math.min(wanted.width, UIScale.scale(WIDEST)), wanted.height);
    }

    @Override
    public Dimension getMaximumSize() {
        return getPreferredSize();
    }

    private void showMenu() {
        JPopupMenu menu = new JPopupMenu();
        menu.add(choice("None (the project's own values)", ""));
        workspace
                .project()
                .ifPresent(project -> project.environmentNames().forEach(name -> menu.add(choice(name, name))));
        menu.addSeparator();
        menu.add("Edit Environments...").addActionListener(event -> EnvironmentsDialog.open(this, workspace));
        menu.show(this, getWidth() - menu.getPreferredSize().width, getHeight());
    }

    private JMenuItem choice(String text, String environment) {
        JMenuItem item = new JCheckBoxMenuItem(text, environment.equals(workspace.environment()));
        item.addActionListener(event -> workspace.setEnvironment(environment));
        return item;
    }
}
