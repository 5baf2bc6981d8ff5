package io.millrace.core.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.millrace.api.MillraceException;
import io.millrace.api.data.ValueException;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonFields;
import io.millrace.core.json.JsonWriter;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.plugin.PluginFolders;
import io.millrace.core.plugin.TasksFolder;
import io.millrace.core.refactoring.CallerReferences;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.TestFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the files of a project that make up a job, as opposed to its data: the packages that it can reach, their SQL
 * files, programs and templates, and the project's file, script classes, libraries and plugins.
 */
final class DefinitionFiles {
    private static final Pattern FORMAT_KEY = Pattern.compile("\"format\"\\s*:\\s*\\d");
    private static final int BYTES_TO_SEARCH = 64 << 10;

    private static final Pattern CODE_FILE =
            Pattern.compile("(?i).*\\.(sh|bash|py|pl|rb|js|r|ps1|bat|cmd|vbs|jrxml|xsl|xslt)");

    /** The kinds of setting that may go into a computed path, and write no file. */
    private static final Pattern COMPUTING_SETTING = Pattern.compile("|(execute-sql|expression|foreach-\\w+)/.*");

    static final String PROCESS = "execute-process";
    private static final String COMPUTED = "computed";

    private final Path project;
    private final Path stateFolder;
    private final Set<Path> files = new HashSet<>();
    private final Set<Path> projects = new HashSet<>();
    private final List<Use> uses = new ArrayList<>();
    private final Map<Path, String> sqlFiles = new HashMap<>();
    private final Map<Path, String> programs = new HashMap<>();
    private boolean hasComputedCall;
    private boolean hasComputedSql;

    /** A text in a package, and the kind of step and the setting that it is in. */
    private record Use(String setting, String text) {}

    private DefinitionFiles(Path project, Path stateFolder) {
        this.project = project;
        this.stateFolder = stateFolder;
    }

    /**
     * Finds the files, or throws if the job's own package cannot be read.
     *
     * @param stateFolder the user's home, which is skipped if it lies within the project
     */
    static DefinitionFiles of(JobVersion working, Path stateFolder) {
        DefinitionFiles finder = new DefinitionFiles(working.project().folder(), stateFolder);
        finder.files.add(working.packageFile());
        finder.add(PackageFile.read(working.packageFile()));
        if (finder.hasComputedCall) {
            finder.find(finder.project, Set.of(), ".json").stream()
                    .filter(DefinitionFiles::looksLikePackage)
                    .forEach(finder::addCalled);
        }
        finder.addCode(TasksFolder.ofProject(finder.project).path(), ".jar");
        if (finder.hasComputedSql) {
            finder.find(finder.project, Set.of(), ".sql").forEach(file -> finder.sqlFiles.putIfAbsent(file, COMPUTED));
        }
        finder.files.addAll(finder.withoutData(finder.sqlFiles));
        return finder;
    }

    /** Returns the files that run from a copy, relative to the project's folder. */
    SortedSet<Path> toCopy() {
        return files.stream()
                .filter(file -> file.startsWith(project))
                .map(project::relativize)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the files that have to run where they are. */
    List<Path> inPlace() {
        return Stream.concat(files.stream().filter(file -> !file.startsWith(project)), withoutData(programs).stream())
                .toList();
    }

    private void addCalled(Path file) {
        if (Files.isRegularFile(file) && files.add(file)) {
            try {
                add(PackageFile.read(file));
            } catch (MillraceException unreadable) {
                // Validation reports it, unless its call is disabled.
            }
        }
    }

    private void add(PackageFile file) {
        Path own = file.projectFolder();
        if (projects.add(own)) {
            file.projectFile().ifPresent(shared -> files.add(shared.path()));
            addCode(own.resolve("scripts"), ".java", ".cs");
            addCode(PluginFolders.libraryOf(own), ".jar", ".dll");
        }
        PackageDefinition definition = file.definition();
        definition.parameters().forEach(parameter -> uses.add(new Use("", parameter.toString())));
        visit(definition.root(), new CallerReferences(definition, file.folder()));
    }

    private void visit(Step step, CallerReferences calls) {
        calls.calledBy(step).ifPresent(this::addCalled);
        hasComputedCall |= CallerReferences.isComputedCall(step);
        step.settings().values().forEach((key, value) -> {
            String setting = step.type() + "/" + key;
            uses.add(new Use(setting, value instanceof Json.Text text ? text.value() : JsonWriter.inline(value)));
            if (!step.expressions().containsKey(key)
                    && (value instanceof Json.Text || step.type().equals(PROCESS))) {
                textsIn(value).forEach(text -> addNamedFile(text, setting, calls.folder()));
            }
        });
        hasComputedSql |=
                step.type().equals("execute-sql") && step.expressions().containsKey("file");
        uses.add(new Use("", step.expressions() + " " + step.variables() + " " + step.connections()));
        Stream.concat(step.children().stream(), step.handlers().stream()).forEach(inner -> visit(inner, calls));
    }

    private static Stream<String> textsIn(Json value) {
        if (value instanceof Json.Members members) {
            return members.values().values().stream().flatMap(DefinitionFiles::textsIn);
        }
        if (value instanceof Json.Array) {
            return JsonFields.items(value).stream().flatMap(DefinitionFiles::textsIn);
        }
        return value instanceof Json.Text text ? Stream.of(text.value()) : Stream.empty();
    }

    private void addNamedFile(String text, String setting, Path folder) {
        try {
            if (setting.startsWith(PROCESS + "/")) {
                Stream.concat(Stream.of(text), Stream.of(text.split("[\\s\"=]+")))
                        .filter(word -> setting.endsWith("/program")
                                ? word.contains("/") || word.contains("\\")
                                : CODE_FILE.matcher(word).matches())
                        .forEach(word -> programs.put(StoredPaths.resolve(word, folder), setting));
            } else if (hasExtension(text, ".sql")) {
                sqlFiles.put(StoredPaths.resolve(text, folder), setting);
            } else if (hasExtension(text, ".jrxml", ".xsl", ".xslt")) {
                programs.put(StoredPaths.resolve(text, folder), setting);
            }
        } catch (ValueException notAPath) {
            // Then it is some other text.
        }
    }

    /** A file that a second kind of setting names may be one that the job writes or downloads, and so is data. */
    private List<Path> withoutData(Map<Path, String> settingsByFile) {
        List<Path> code = new ArrayList<>();
        settingsByFile.forEach((file, setting) -> {
            Pattern named = Pattern.compile("(?<![\\w-])" + Pattern.quote(String.valueOf(file.getFileName())));
            if (file.startsWith(project)
                    && Files.isRegularFile(file)
                    && uses.stream()
                            .allMatch(use -> use.setting().equals(setting)
                                    || (setting.equals(COMPUTED)
                                            && COMPUTING_SETTING
                                                    .matcher(use.setting())
                                                    .matches())
                                    || !named.matcher(use.text()).find())) {
                code.add(file);
            }
        });
        return code;
    }

    private void addCode(Path folder, String... extensions) {
        files.addAll(find(folder, Set.of(FileVisitOption.FOLLOW_LINKS), extensions));
    }

    private List<Path> find(Path root, Set<FileVisitOption> options, String... extensions) {
        List<Path> found = new ArrayList<>();
        if (!Files.isDirectory(root)) {
            return found;
        }
        try {
            Files.walkFileTree(root, options, Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return !folder.equals(root) && (isHidden(folder) || folder.equals(stateFolder))
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (!isHidden(file) && hasExtension(file.toString(), extensions) && Files.isRegularFile(file)) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                /** What this user cannot read, the job could not run either. */
                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw MillraceException.cannot("list", root, e);
        }
        return found;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    private static boolean hasExtension(String path, String... extensions) {
        return Stream.of(extensions).anyMatch(path.toLowerCase(Locale.ROOT)::endsWith);
    }

    private static boolean looksLikePackage(Path file) {
        if (file.endsWith(Project.FILE_NAME) || TestFile.isTestFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return FORMAT_KEY
                    .matcher(new String(in.readNBytes(BYTES_TO_SEARCH), ISO_8859_1))
                    .find();
        } catch (IOException unreadable) {
            return false;
        }
    }
}
