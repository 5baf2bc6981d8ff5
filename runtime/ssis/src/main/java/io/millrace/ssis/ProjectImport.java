package io.millrace.ssis;

import io.millrace.api.MillraceException;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.problem.Problem;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.PackageWriter;
import io.millrace.core.validation.OverwriteCheck;
import io.millrace.core.validation.PackageValidator;
import io.millrace.ssis.configuration.BuildConfigurations;
import io.millrace.ssis.configuration.LogProviders;
import io.millrace.ssis.configuration.PackageConfigurations;
import io.millrace.ssis.configuration.ParentVariables;
import io.millrace.ssis.connection.Connections;
import io.millrace.ssis.control.ControlFlow;
import io.millrace.ssis.control.Leftovers;
import io.millrace.ssis.draft.Declarations;
import io.millrace.ssis.draft.Draft;
import io.millrace.ssis.draft.Finding;
import io.millrace.ssis.draft.PackageDraft;
import io.millrace.ssis.draft.ProjectDraft;
import io.millrace.ssis.layout.Layouts;
import io.millrace.ssis.path.PathParameters;
import io.millrace.ssis.secret.Passwords;
import io.millrace.ssis.source.SourceProject;
import io.millrace.ssis.task.InheritedVariables;
import io.millrace.ssis.task.PackageCalls;
import io.millrace.ssis.transform.Casts;
import io.millrace.ssis.xml.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts one project, and validates the result so that nothing is called complete that would not start. */
final class ProjectImport {
    private final SourceProject source;
    private final String folderName;
    private final PluginCatalog catalog;
    private final ProjectDraft project;
    private final List<PackageDraft> packages = new ArrayList<>();
    private final List<PackageReport> reports = new ArrayList<>();

    /** Takes the name of its folder inside the output folder, or "" for that itself. */
    ProjectImport(SourceProject source, String folderName, ImportRequest request) {
        this.source = source;
        this.folderName = folderName;
        this.catalog = request.catalog();
        this.project =
                new ProjectDraft(source, request.out().toAbsolutePath().resolve(folderName), request.pathMappings());
    }

    ImportedProject convert(Consumer<String> progress) {
        Declarations.addParameters(project);
        source.packages().forEach(project::include);
        for (Optional<String> file = project.nextPackage(); file.isPresent(); file = project.nextPackage()) {
            progress.accept(source.files().place(file.get()));
            convertPackage(file.get());
        }
        InheritedVariables.pass(project, packages);
        settleSurroundings();
        Map<PackageDraft, Set<Draft>> faulty = new HashMap<>();
        packages.forEach(draft -> faulty.put(draft, validate(draft)));

        Project built = project.build(catalog);
        Map<Path, String> files = new LinkedHashMap<>();
        for (PackageDraft draft : packages) {
            files.put(project.folder().resolve(draft.output()), PackageWriter.write(draft.build(catalog, built)));
            reports.add(report(draft, faulty.getOrDefault(draft, Set.of())));
        }
        if (!files.isEmpty()) {
            files.put(project.folder().resolve(Project.FILE_NAME), PackageWriter.write(built));
        }
        List<Finding> remarks = new ArrayList<>(
                project.root().walk().flatMap(step -> step.remarks().stream()).toList());
        source.faults().forEach((file, why) -> remarks.add(new Finding(file, "", why)));
        reports.sort(Comparator.comparing(PackageReport::source));
        return new ImportedProject(
                source.name(), project.folder(), files, reports, List.copyOf(project.supplies()), remarks);
    }

    /** Each part works on what those before it have written, and paths and passwords are looked for in all of that. */
    private void settleSurroundings() {
        packages.forEach(draft -> draft.root().attempt(() -> LogProviders.convert(draft)));
        Connections.finish(project, packages);
        for (PackageDraft draft : packages) {
            Leftovers.dropDeadExpressions(draft, catalog);
            draft.root().attempt(() -> new Casts(draft.scope()).respell(catalog));
        }
        packages.forEach(draft ->
                draft.root().attempt(() -> PackageConfigurations.of(draft).applyToVariables(catalog)));
        ParentVariables.bind(packages);
        PackageCalls.check(packages);
        Passwords.remove(project, packages, catalog);
        PathParameters.introduce(project, packages, catalog);
        BuildConfigurations.convert(project);
    }

    private void convertPackage(String file) {
        String place = source.files().place(file);
        try {
            Node root = source.files().xml(file);
            if (root.isEncrypted()) {
                reports.add(
                        PackageReport.failed(
                                place,
                                "Encrypted package",
                                "The whole package is encrypted. Save it in SSIS with the protection level DontSaveSensitive, and import it again."));
            } else if (!root.name().equals("Executable")) {
                reports.add(PackageReport.failed(
                        place, "Unreadable file", "It is no SSIS package: its XML starts with <" + root.name() + ">."));
            } else {
                PackageDraft draft = new PackageDraft(project, file, root);
                ControlFlow.convert(draft);
                Layouts.apply(draft);
                // Reading it back shows now whether it is within the limits of a package file.
                PackageFile.parse(project.folder(), PackageWriter.write(draft.build(catalog, project.build(catalog))));
                packages.add(draft);
            }
        } catch (MillraceException e) {
            reports.add(PackageReport.failed(
                    place,
                    source.files().names("").contains(file) ? "Unreadable file" : "Missing file",
                    e.getMessage()));
        } catch (RuntimeException e) {
            reports.add(PackageReport.failed(place, "Unexpected content", "The importer failed with " + e + "."));
        }
    }

    /** Makes a to-do of each error that has none yet, and returns the steps, also the project's, that keep the package from running. */
    private Set<Draft> validate(PackageDraft draft) {
        Map<StepPath, Draft> steps = Stream.concat(
                        draft.root().walk(), project.root().walk())
                .collect(Collectors.toMap(Draft::path, step -> step));
        Set<Draft> explained =
                steps.values().stream().filter(step -> !step.todos().isEmpty()).collect(Collectors.toSet());
        Set<Draft> faulty = new LinkedHashSet<>();
        List<Problem> errors = errorsOf(draft);
        if (!errors.isEmpty()) {
            BlankParameters.require(draft, catalog, () -> errorsOf(draft).size());
            errors = errorsOf(draft);
        }
        for (Problem error : errors) {
            Draft step = steps.getOrDefault(error.step(), draft.root());
            if (OverwriteCheck.reported(error)) {
                step.option("keepLastPass", true)
                        .remark(
                                "As in SSIS, each pass of its loop replaces what the pass before wrote, so only the last"
                                        + " one's rows are kept. If all are wanted, append them or give each pass a name of its own.");
                continue;
            }
            if (!explained.contains(step)) {
                step.todo("Does not validate", error.message());
            }
            faulty.add(step);
        }
        return faulty;
    }

    private List<Problem> errorsOf(PackageDraft draft) {
        PackageDefinition definition = draft.build(catalog, project.build(catalog));
        return PackageValidator.validate(definition, new StepConfigurer(catalog, project.folder()))
                .errors();
    }

    private PackageReport report(PackageDraft draft, Set<Draft> faulty) {
        List<Finding> todos = new ArrayList<>();
        List<Finding> remarks = new ArrayList<>();
        Stream.concat(draft.root().walk(), faulty.stream()).distinct().forEach(step -> {
            remarks.addAll(step.remarks());
            // Work that is missing counts wherever it is. A fault in a step that never runs changes no result.
            if (step.isSwitchedOff()
                    && !faulty.contains(step)
                    && !step.isPlaceholder()
                    && !step.type().startsWith("script")) {
                step.todos()
                        .forEach(todo -> remarks.add(new Finding(
                                todo.place(), "", "It is disabled. Before you enable it: " + todo.message())));
            } else {
                todos.addAll(step.todos());
            }
        });
        return new PackageReport(
                source.files().place(draft.file()),
                folderName.isEmpty() ? draft.output() : folderName + "/" + draft.output(),
                todos.isEmpty() ? PackageReport.Status.COMPLETE : PackageReport.Status.PARTIAL,
                todos,
                remarks);
    }
}
