package io.millrace.report;

import io.millrace.api.Wording;
import io.millrace.api.setting.VariableName;
import io.millrace.designer.api.EditorContext;
import io.millrace.report.parameter.Declared;
import io.millrace.report.parameter.Mapping;
import io.millrace.report.server.ReportServer;
import io.millrace.report.template.Template;
import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.jspecify.annotations.Nullable;

/** A button that adds a report's parameters to the task's, above a note on what the report says of them. */
final class ParameterList {
    private static final int NOTE_LINES = 2;

    private final EditorContext<ReportSettings> context;
    private final JButton button = new JButton("List the report's parameters");
    private final JTextArea note = new JTextArea(NOTE_LINES, 0);
    private ReportSettings.@Nullable Source source;

    ParameterList(EditorContext<ReportSettings> context) {
        this.context = context;
    }

    JComponent panel() {
        note.setName("declared");
        note.getAccessibleContext().setAccessibleName("Parameters that the report declares");
        note.setEditable(false);
        note.setLineWrap(true);
        note.setWrapStyleWord(true);
        note.setOpaque(false);
        note.setBorder(null);
        button.setName("listParameters");
        button.addActionListener(event -> list());
        JPanel top = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));
        top.add(button);
        JScrollPane scroller = new JScrollPane(note);
        scroller.setBorder(null);
        JPanel panel = new JPanel(new BorderLayout(0, 8));
        panel.add(top, BorderLayout.NORTH);
        panel.add(scroller, BorderLayout.CENTER);
        context.onChange(settings -> {
            if (settings.source() != source) {
                source = settings.source();
                top.setVisible(source != ReportSettings.Source.QUERY);
                note.setText(
                        top.isVisible()
                                ? "Once the report is chosen, this adds a row for each parameter that has none."
                                : "Each ? in the query takes the next value here. The names are only for you.");
            }
            button.setEnabled(settings.template().isSet()
                    || !(settings.server().name().isEmpty() || settings.report().isEmpty()));
        });
        return panel;
    }

    private void list() {
        ReportSettings settings = context.settings();
        note.setText("Reading...");
        if (settings.source() == ReportSettings.Source.TEMPLATE) {
            context.inBackground(
                    () -> Template.read(settings.template().path()).parameters(), this::show, note::setText);
        } else {
            context.withConnections(
                    connections -> connections
                            .open(settings.server().name(), ReportServer.class)
                            .parametersOf(settings.report()),
                    this::show,
                    note::setText);
        }
    }

    private void show(List<Declared> declared) {
        List<Mapping> mappings = context.settings().parameters();
        context.set("parameters", merge(mappings, declared));
        note.setText(describe(mappings, declared));
        note.setCaretPosition(0);
    }

    /** Keeps what the user has mapped, and adds a row for each parameter that has none. */
    static List<Mapping> merge(List<Mapping> mappings, List<Declared> declared) {
        Stream<Mapping> added = declared.stream()
                .map(Declared::name)
                .filter(name ->
                        mappings.stream().noneMatch(mapping -> mapping.name().equals(name)))
                .map(name -> new Mapping(name, new VariableName(""), "", Mapping.Otherwise.DEFAULT));
        return Stream.concat(mappings.stream(), added).toList();
    }

    static String describe(List<Mapping> mappings, List<Declared> declared) {
        List<String> names = declared.stream().map(Declared::name).toList();
        Stream<String> unknown = mappings.stream()
                .map(Mapping::name)
                .filter(name -> !names.contains(name) && !name.contains(":"))
                .distinct()
                .map(name -> "The report has no parameter " + Wording.quote(name) + ".");
        String known = declared.stream()
                .map(parameter -> Stream.concat(
                                Stream.of(parameter.type().replaceFirst(".*\\.", "")), parameter.notes().stream())
                        .collect(Collectors.joining(", ", parameter.name() + " (", ")")))
                .collect(Collectors.joining(";  "));
        return Stream.concat(unknown, Stream.of(declared.isEmpty() ? "The report has no parameters." : known))
                .collect(Collectors.joining("\n"));
    }
}
