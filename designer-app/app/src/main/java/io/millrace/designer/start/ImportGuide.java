package io.millrace.designer.start;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Output;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.FileSource;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.designer.editor.EditorDialog;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Column;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Looks;
import io.millrace.designer.workspace.Relocation;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;

/**
 * Shows a file's first rows and asks where they go. Its source and any new connection are steps of a workspace of its own,
 * so that their usual editors serve and Cancel leaves no trace.
 */
public final class ImportGuide {
    private static final int ROWS = 100;
    private static final String FLOW = "Import";

    private final Workspace scratch;
    private final DataFile file;
    private final StepPath sourcePath;
    private final JDialog dialog;
    private final TargetForm targets;
    private final Background reading = new Background();
    private final PreviewTable preview = new PreviewTable();
    private final JTextArea notes = Widgets.named(Widgets.paragraph("", Tone.TEXT), "import-notes");
    private final JTextArea failure = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "import-failure");
    private final JTextArea refusal = Widgets.named(Widgets.paragraph("", Tone.FAILURE), "import-refusal");
    private final List<JButton> finishers;
    private Json.Members shown = Json.Members.EMPTY;

    /** Gets the package, and whether the user wants it run at once. */
    public interface Outcome {
        void accept(Import made, boolean run);
    }

    private ImportGuide(Component near, Workspace context, DataFile file, Outcome outcome) {
        this.file = file;
        Step source = file.source(file.place());
        sourcePath = StepPath.of(FLOW, source.name());
        scratch = new Workspace(context.home(), folderOf(context), context.catalog());
        List<Step> connections = new Relocation(
                        context.catalog(), context.configurer().folder(), folderOf(context))
                .apply(context.definition().root())
                .members(StepPath.Kind.CONNECTION);
        scratch.restore(
                null,
                PackageDefinition.empty(FLOW)
                        .withProject(context.definition().project())
                        .update(
                                StepPath.PACKAGE,
                                root -> root.withMembers(StepPath.Kind.CONNECTION, connections)
                                        .plusChild(Step.of(FLOW, Step.DATA_FLOW_TYPE)
                                                .plusChild(source))));
        dialog = Dialogs.create(near, "Import Data");
        targets = new TargetForm(scratch, file);
        finishers = List.of(
                Widgets.button("Create Package", () -> finish(made -> outcome.accept(made, false))),
                Widgets.button("Create and Run", () -> finish(made -> outcome.accept(made, true))));
    }

    /** Takes the package whose project and connections the new one may use. */
    public static void open(Component near, Workspace context, Path path, Outcome outcome) {
        StepConfigurer configurer = new StepConfigurer(context.catalog(), folderOf(context));
        Background.once(
                () -> DataFile.at(path, configurer),
                file -> new ImportGuide(near, context, file, outcome).show(),
                why -> Dialogs.error(near, DataFile.nameOf(path) + " cannot be read", why));
    }

    /** The paths of a new package in a project start at the project's folder. */
    private static Path folderOf(Workspace context) {
        return context.project()
                .map(Project::folder)
                .orElse(context.configurer().folder());
    }

    private void show() {
        PluginType type = file.reader().type();
        JPanel body = new JPanel(new MigLayout("insets 16, gap 10, fill, hidemode 3", "[][grow, fill][]"));
        body.add(new JLabel(Looks.icon(type, 24)));
        body.add(Widgets.styled(new JLabel(DataFile.nameOf(file.path())), "title"), "w 0:100:");
        body.add(
                Widgets.button("Change How It Is Read...", () -> EditorDialog.open(dialog, scratch, sourcePath)),
                "wrap");
        JPanel said = new Column(new MigLayout("insets 0, gap 0, fillx, wrap, hidemode 3", "[grow, fill]"));
        said.add(notes, "w 0:100:");
        said.add(failure, "w 0:100:");
        body.add(Widgets.borderless(said), "span, growx, w 0:100:, h 54!");
        body.add(preview, "span, grow, pushy, w 0:880:, h 80:270:");
        body.add(targets, "span, growx, w 0:100:, h pref!, gaptop 6");
        scratch.onChange(this::follow);
        dialog.addWindowListener(new WindowAdapter() {
            @Override
            public void windowOpened(WindowEvent event) {
                targets.transferFocus();
            }
        });
        Dialogs.show(
                dialog,
                body,
                new Dimension(640, 400),
                List.of(refusal),
                List.of(Widgets.button("Cancel", dialog::dispose), finishers.get(0), finishers.get(1)));
        reading.cancel();
    }

    private Step source() {
        return scratch.definition().find(sourcePath).orElseThrow();
    }

    /** Reads the file again when its source's settings have changed. */
    private void follow() {
        Json.Members given = source().settings();
        if (given.equals(shown)) {
            return;
        }
        shown = given;
        report("Reading...", "");
        Json.Members chosen = given.equals(file.place()) ? given : spelledOut(given);
        Path folder = scratch.configurer().folder();
        reading.replace(() -> file.reader().propose(chosen, folder, ROWS), this::adopt, why -> {
            preview.clear();
            report("", why);
        });
    }

    /** What was accepted in the editor counts as chosen, also where it is the default and so is not stored. */
    private Json.Members spelledOut(Json.Members stored) {
        Json.Members all = stored;
        for (SettingSpec setting : file.reader().type().settings().all()) {
            if (setting.type() == SettingType.Scalar.BOOLEAN) {
                all = all.with(setting.key(), setting.valueIn(stored));
            }
        }
        return all;
    }

    private void adopt(FileSource.Proposal proposal) {
        shown = proposal.settings();
        scratch.editStep(sourcePath, step -> step.withSettings(shown));
        scratch.whenValidated(() -> {
            Schema columns = scratch.facts(sourcePath)
                    .flatMap(facts -> facts.outputs().stream().findFirst())
                    .map(Output::schema)
                    .orElse(Schema.EMPTY);
            preview.show(proposal.preview(), columns);
            report(file.describe(proposal), "");
            finishers.forEach(button -> button.setEnabled(true));
        });
    }

    private void report(String note, String why) {
        notes.setText(note);
        notes.setVisible(!note.isEmpty());
        failure.setText(why);
        failure.setVisible(!why.isEmpty());
        finishers.forEach(button -> button.setEnabled(false));
    }

    private void finish(Consumer<Import> onMade) {
        try {
            Target target = targets.target();
            Import made = Import.of(
                    file,
                    source(),
                    target,
                    scratch.definition(),
                    scratch.configurer().folder());
            reading.replace(
                    target::loss,
                    loss -> {
                        if (loss.isEmpty()
                                || Dialogs.ask(dialog, "Replace it?", loss, "Replace", "Cancel")
                                        .equals("Replace")) {
                            dialog.dispose();
                            onMade.accept(made);
                        }
                    },
                    refusal::setText);
        } catch (MillraceException e) {
            refusal.setText(e.getMessage());
        }
    }
}
