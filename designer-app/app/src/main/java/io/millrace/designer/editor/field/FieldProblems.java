package io.millrace.designer.editor.field;

import io.millrace.core.problem.Problem;
import io.millrace.core.setting.SettingSpec;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Window;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;

/** Shows the validation errors and warnings of one or more settings, below their fields in an editor. */
public final class FieldProblems extends JPanel {
    /** Limits the list when every row of a grid is wrong. */
    private static final int MAX_SHOWN = 3;

    private final StepDraft draft;
    private final List<SettingSpec> settings;
    private final JLabel icon = new JLabel();
    private Tone errorTone = Tone.FAILURE;
    private final JTextArea errors = Widgets.paragraph("", () -> errorTone);
    private final JTextArea warnings = Widgets.paragraph("", Tone.WARNING);
    private int tallest;

    public FieldProblems(StepDraft draft, List<SettingSpec> settings) {
        super(new MigLayout("insets 0, gap 5 0, fillx, aligny top, hidemode 3", "[14!][grow, fill]"));
        this.draft = draft;
        this.settings = settings;
        errors.setName(settings.get(0).key() + "-errors");
        add(icon, "cell 0 0 1 2, top, gaptop 2");
        add(errors, "cell 1 0, w 0:100:");
        add(warnings, "cell 1 1, w 0:100:");
        draft.addProblemView(this);
        draft.onValidated(this::refresh);
    }

    /** Returns whether a problem is written here, and this is on the tab in front. */
    boolean shows(Problem problem) {
        return Stream.<Component>iterate(this, part -> part != null && !(part instanceof Window), Component::getParent)
                        .allMatch(Component::isVisible)
                && getParent() != null
                && problems().contains(problem);
    }

    /** Leaves out problems on a line of code, because the code field shows those. */
    private List<Problem> problems() {
        return settings.stream()
                .flatMap(setting -> draft.problemsOf(setting).stream())
                .filter(problem -> !SettingFields.isOnALineOfCode(draft, problem))
                .toList();
    }

    private void refresh() {
        List<Problem> problems = problems();
        errorTone =
                problems.stream().anyMatch(problem -> Prompts.isMistake(draft, problem)) ? Tone.FAILURE : Tone.MUTED;
        write(errors, problems.stream().filter(Problem::isError).toList());
        write(warnings, problems.stream().filter(problem -> !problem.isError()).toList());
        icon.setIcon(Prompts.icon(draft, problems));
        // In a dialog the panel keeps its height, so that the next field does not move from under the pointer.
        boolean keepsRoom = isShowing() && SwingUtilities.getWindowAncestor(this) instanceof Dialog;
        tallest = keepsRoom ? getHeight() : 0;
        setVisible(keepsRoom || !problems.isEmpty());
    }

    private void write(JTextArea area, List<Problem> problems) {
        String text = problems.stream()
                .limit(MAX_SHOWN)
                .map(Problem::message)
                .map(this::withoutLabel)
                .collect(Collectors.joining("\n"));
        int more = problems.size() - MAX_SHOWN;
        area.setText(more > 0 ? text + "\nAnd " + more + " more." : text);
        area.setVisible(!problems.isEmpty());
    }

    /** Drops the leading label from the message of a single field, since the label is just above. */
    private String withoutLabel(String message) {
        String label = Pattern.quote(settings.get(0).label());
        return settings.size() > 1
                ? message
                : message.replaceFirst("^" + label + ": ", "").replaceFirst("^" + label + ", row ", "Row ");
    }

    @Override
    public Dimension getPreferredSize() {
        // MigLayout measures hidden components too, over and over.
        Dimension size = isVisible() ? super.getPreferredSize() : new Dimension();
        return new Dimension(size.width, Math.max(size.height, tallest));
    }

    @Override
    public Dimension getMinimumSize() {
        return new Dimension(0, getPreferredSize().height);
    }
}
