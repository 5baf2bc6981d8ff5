package io.millrace.control;

import io.millrace.api.FileSet;
import io.millrace.api.NamePattern;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.setting.LocalPath;
import io.millrace.api.setting.Setting;
import io.millrace.api.setting.VariableName;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Foreach File loop, which runs one pass for each matching file in a folder. */
@TaskInfo(
        id = "foreach-file",
        name = "Foreach File",
        description = "Runs its tasks once for each matching file in a folder.",
        keywords = {"each file", "folder", "directory", "iterate", "foreach loop container"},
        icon = "foreach-loop.svg")
public final class ForeachFile implements Enumerator<ForeachFile.Settings> {
    /** The settings of a Foreach File loop. */
    public record Settings(
            @Setting(label = "Folder", description = "Its files are listed once, before the first pass.")
            LocalPath folder,

            @Setting(
                    label = "Files",
                    description = "Such as *.csv, in any letter case. * is any text and ? is one character.",
                    defaultValue = "*",
                    required = true)
            String pattern,

            @Setting(label = "Include subfolders", description = "Looks in the folders below it too.")
            boolean subfolders,

            @Setting(
                    label = "Variable",
                    description = "Holds the file during each pass.",
                    optional = true,
                    writes = true)
            VariableName variable,

            @Setting(label = "Variable gets", description = "How much of the file's path goes into the variable.")
            PathPart gets,

            @Setting(
                    label = "Match longer extensions",
                    description = "As on Windows, *.xls then also finds a.xlsx.",
                    ssisCompatibility = true)
            boolean longerExtensions) {}

    /** The part of a file's path that the loop variable receives. */
    public enum PathPart {
        FULL_PATH("Full path"),
        NAME("Name"),
        NAME_WITHOUT_EXTENSION("Name without extension");

        private final String label;

        PathPart(String label) {
            this.label = label;
        }

        private Object of(Path file) {
            String name = String.valueOf(file.getFileName());
            int dot = name.lastIndexOf('.');
            return switch (this) {
                case FULL_PATH -> file;
                case NAME -> name;
                case NAME_WITHOUT_EXTENSION -> dot > 0 ? name.substring(0, dot) : name;
            };
        }

        @Override
        public String toString() {
            return label;
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        new NamePattern(settings.pattern()).validate("pattern", problems);
    }

    @Override
    public String summary(Settings settings) {
        Path name = settings.folder().path().getFileName();
        return settings.folder().isSet() && name != null ? name + "/" + settings.pattern() : settings.pattern();
    }

    @Override
    public List<FileSet> inputFiles(Settings settings) {
        return List.of(search(settings).asFileSet());
    }

    private static FileSearch search(Settings settings) {
        return new FileSearch(
                settings.folder().path(), settings.pattern(), settings.subfolders(), settings.longerExtensions());
    }

    @Override
    public List<Pass> list(Settings settings, TaskContext context) {
        Path folder = settings.folder().path();
        List<FileSearch.Match> matches = search(settings).run(context.cancellation());
        if (matches.isEmpty()) {
            // Only a warning, because a resume lists the folder again after earlier passes may have moved every file.
            context.events().warning("No file in " + folder + " matches " + Wording.quote(settings.pattern()) + ".");
        }
        return matches.stream()
                .map(match -> new Pass(
                        match.relativePath(),
                        settings.variable().isSet()
                                ? Map.of(
                                        settings.variable().name(),
                                        settings.gets().of(match.file()))
                                : Map.of()))
                .toList();
    }
}
