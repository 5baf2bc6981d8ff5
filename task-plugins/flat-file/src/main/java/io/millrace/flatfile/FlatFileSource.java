package io.millrace.flatfile;

import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.NamePattern;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.FilePreview;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.Partitioning;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Previewer;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.setting.ConnectionName;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.LocalPath;
import io.millrace.api.setting.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the rows of one text file, or of several. */
@ComponentInfo(
        id = "flat-file-source",
        name = "Flat File Source",
        description = "Reads rows from text files: delimited, such as CSV, or of fixed width.",
        icon = "flat-file-source.svg")
public final class FlatFileSource implements Source<FlatFileSource.Settings>, Previewer<FlatFileSource.Settings> {
    /** Which files to read, and how they are written. */
    public record Settings(
            @Setting(label = "Several files", description = "Reads all files of a folder whose names match a pattern.")
            boolean severalFiles,

            @Setting(label = "File", required = true, onlyIf = "severalFiles=false")
            InputFile path,

            @Setting(label = "Folder", onlyIf = "severalFiles=true")
            LocalPath folder,

            @Setting(
                    label = "Pattern",
                    description = "* is any text, and ? one character.",
                    defaultValue = "*.csv",
                    required = true,
                    onlyIf = "severalFiles=true")
            String pattern,

            @Setting(label = "File name column", description = "If named, a last column holds each row's file name.")
            String fileNameColumn,

            @Setting(label = "With folder", description = "The file name column holds the whole path.")
            boolean withFolder,

            @Setting(label = "Leave out", description = "Declared columns that are neither checked nor passed on.")
            List<String> leaveOut,

            @Setting(
                    label = "Shared layout",
                    description = "A Flat File connection, in place of the layout set here.",
                    optional = true,
                    connection = Schema.class)
            ConnectionName layout,

            @Setting(label = "Format") FileFormat format,

            @Setting(
                    label = "Line ends",
                    description = "Off if each row follows the last with nothing between.",
                    defaultValue = "true",
                    onlyIf = "format=fixed-width")
            boolean lineEnds,

            @Setting(label = "Header", description = "A row names the columns.", defaultValue = "true")
            boolean header,

            @Setting(label = "Columns", description = "With none, all columns of the file are read as text.")
            List<FileColumn> columns,

            @Setting(
                    label = "Separator",
                    description = "Any text; \\t is a tab. If empty, the file settles it.",
                    onlyIf = "format=delimited")
            String separator,

            @Setting(
                    label = "Quote",
                    description = "One character, or empty for none.",
                    defaultValue = "\"",
                    onlyIf = "format=delimited")
            String quote,

            @Setting(label = "Encoding", description = "Such as UTF-8, windows-1252 or UTF-16.", defaultValue = "UTF-8")
            String encoding,

            @Setting(label = "Decimal mark", description = "Settles numbers such as 1,234.")
            DecimalMark decimalMark,

            @Setting(label = "Trim", description = "Drops spaces around values, outside their quotes.")
            boolean trim,

            @Setting(label = "Pad short rows", description = "Reads fields missing from the end of a row as null.")
            boolean padShortRows,

            @Setting(label = "Keep empty rows", description = "Reads a row whose fields are all empty as nulls.")
            boolean keepEmptyRows,

            @Setting(label = "Skip lines", description = "How many lines come before the header or the first row.")
            int skipLines,

            @Setting(
                    label = "By position",
                    description = "Takes the columns in their declared order, whatever the header calls them.",
                    onlyIf = "header=true")
            boolean byPosition,

            @Setting(
                    label = "Rest in last column",
                    description = "The last column runs to the end of the line, separators included.",
                    onlyIf = "format=delimited")
            boolean restInLastColumn,

            @Setting(
                    label = "Keep padding",
                    description = "Text keeps the spaces that fill its width.",
                    onlyIf = "format=fixed-width|ragged-right")
            boolean keepPadding,

            @Setting(label = "Empty fields") EmptyFields emptyFields,

            @Setting(label = "Date order", description = "Settles dates such as 03/04/2025 and 03/04/25.")
            DateOrder dateOrder,

            @Setting(label = "Cut decimals", description = "Drops the decimals that a column's type has no room for.")
            boolean cutDecimals) {
        Settings withColumns(List<FileColumn> others) {
            return copy(path, ownLayout(), header, others);
        }

        Settings withHeader(boolean present) {
            return copy(path, ownLayout(), present, columns);
        }

        Settings withFile(Path file) {
            return copy(new InputFile(file), ownLayout(), header, columns);
        }

        /** Returns settings that spell a shared layout out, and no longer name it. */
        Settings withLayout(FlatFileConnection.Settings shared) {
            return copy(path, shared, shared.header(), shared.columns());
        }

        boolean sharesLayout() {
            return !layout.name().isBlank();
        }

        /** Returns whether a header says where each column is. */
        boolean matchesNames() {
            return header && !byPosition;
        }

        /** A header that is not read is one more line to pass. */
        long linesToSkip() {
            return skipLines + (header && byPosition ? 1L : 0L);
        }

        List<FileColumn> passedColumns() {
            return columns.stream()
                    .filter(column -> !leaveOut.contains(column.name()))
                    .toList();
        }

        FlatFileConnection.Settings ownLayout() {
            return new FlatFileConnection.Settings(
                    format,
                    lineEnds,
                    header,
                    columns,
                    separator,
                    quote,
                    encoding,
                    decimalMark,
                    trim,
                    padShortRows,
                    keepEmptyRows,
                    skipLines,
                    byPosition,
                    restInLastColumn,
                    keepPadding,
                    emptyFields,
                    dateOrder,
                    cutDecimals);
        }

        private Settings copy(
                InputFile file, FlatFileConnection.Settings rest, boolean named, List<FileColumn> declared) {
            return new Settings(
                    severalFiles,
                    file,
                    folder,
                    pattern,
                    fileNameColumn,
                    withFolder,
                    leaveOut,
                    new ConnectionName(""),
                    rest.format(),
                    rest.lineEnds(),
                    named,
                    declared,
                    rest.separator(),
                    rest.quote(),
                    rest.encoding(),
                    rest.decimalMark(),
                    rest.trim(),
                    rest.padShortRows(),
                    rest.keepEmptyRows(),
                    rest.skipLines(),
                    rest.byPosition(),
                    rest.restInLastColumn(),
                    rest.keepPadding(),
                    rest.emptyFields(),
                    rest.dateOrder(),
                    rest.cutDecimals());
        }

        Schema schema() {
            Schema declared = FileColumn.schema(passedColumns());
            if (fileNameColumn.isEmpty() || columns.isEmpty()) {
                return declared;
            }
            if (declared.contains(fileNameColumn)) {
                throw new MillraceException("The file has a column " + Wording.quote(fileNameColumn)
                        + " of its own. Give \"fileNameColumn\" another name.");
            }
            return declared.with(new Field(fileNameColumn, DataType.TEXT));
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        new NamePattern(settings.pattern()).validate("pattern", problems);
        if (!settings.sharesLayout()) {
            new FlatFileConnection().validate(settings.ownLayout(), problems);
        }
    }

    @Override
    public String summary(Settings settings) {
        String columns = settings.sharesLayout()
                ? settings.layout().name()
                : Checks.columns(settings.columns().size());
        return settings.severalFiles()
                ? settings.pattern() + " · " + columns
                : Checks.summary(settings.path().path(), columns);
    }

    @Override
    public List<FileSet> inputFiles(Settings settings) {
        return settings.severalFiles()
                ? List.of(new FileSet(settings.folder().path(), settings.pattern(), false))
                : List.of();
    }

    @Override
    public Settings refresh(Settings given, FlowContext context) {
        Settings settings = given.sharesLayout()
                ? given.withLayout(
                        context.connections().settingsOf(given.layout().name(), FlatFileConnection.Settings.class))
                : given;
        return settings.withColumns(SourceFiles.columns(settings, context));
    }

    @Override
    public SourcePlan plan(Settings given, PlanContext context) {
        Settings settings = given.sharesLayout()
                ? context.connectionSettings(given.layout().name(), FlatFileConnection.Settings.class)
                        .map(given::withLayout)
                        .orElseGet(() -> given.withColumns(List.of()))
                : given;
        Schema schema = settings.schema();
        List<String> declared = FileColumn.schema(settings.columns()).names();
        for (String name : settings.leaveOut()) {
            if (!declared.isEmpty() && !declared.contains(name)) {
                context.problems()
                        .error(
                                "leaveOut",
                                "No column " + Wording.quote(name) + " is declared." + Wording.suggest(name, declared));
            }
        }
        OnError onError = context.onError();
        return new SourcePlan() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public List<Split> splits(FlowContext flow) {
                List<Split> splits = new ArrayList<>();
                for (Settings file : SourceFiles.each(settings)) {
                    splits.add(run ->
                            new FlatFileReader(file, LayoutFinder.findAgain(file), Utf8Input.of(file), onError, run));
                }
                return splits;
            }

            @Override
            public Optional<Partitioning<?>> partitioning() {
                return Optional.of(new FilePartitioning(settings, onError));
            }
        };
    }

    /** Any file that no other source claims may be text. */
    @Override
    public Set<String> extensions() {
        return Set.of();
    }

    @Override
    public FilePreview preview(Settings settings, Set<String> chosen, int rows) {
        return Preview.asSpelt(settings, !chosen.contains("header"), rows);
    }
}
