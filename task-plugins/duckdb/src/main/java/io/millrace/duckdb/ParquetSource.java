package io.millrace.duckdb;

import io.millrace.api.FileSet;
import io.millrace.api.NamePattern;
import io.millrace.api.Problems;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.FilePreview;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.ParquetInput;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Previewer;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.LocalPath;
import io.millrace.api.setting.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the rows of one Parquet file, or of several. */
@ComponentInfo(
        id = "parquet-source",
        name = "Parquet Source",
        description = "Reads rows from Parquet files.",
        icon = "parquet-source.svg")
public final class ParquetSource implements Source<ParquetSource.Settings>, Previewer<ParquetSource.Settings> {
    /** Which files to read. */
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
                    defaultValue = "*.parquet",
                    required = true,
                    onlyIf = "severalFiles=true")
            String pattern,

            @Setting(label = "File name column", description = "If named, a last column holds each row's file name.")
            String fileNameColumn,

            @Setting(label = "Columns", description = "With none, they are read from the file when the flow starts.")
            List<StoredColumn> columns) {

        Schema schema() {
            return StoredColumn.schema(
                    fileNameColumn.isEmpty() || columns.isEmpty()
                            ? columns
                            : Stream.concat(
                                            columns.stream(),
                                            Stream.of(new StoredColumn(fileNameColumn, DataType.TEXT)))
                                    .toList());
        }

        /** Returns at least one file, in the order of their names. */
        List<Path> files() {
            return severalFiles ? new NamePattern(pattern).filesIn(folder.path()) : List.of(path.path());
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        new NamePattern(settings.pattern()).validate("pattern", problems);
    }

    @Override
    public List<FileSet> inputFiles(Settings settings) {
        return settings.severalFiles()
                ? List.of(new FileSet(settings.folder().path(), settings.pattern(), false))
                : List.of();
    }

    @Override
    public String summary(Settings settings) {
        return settings.severalFiles()
                ? settings.pattern()
                : Objects.toString(settings.path().path().getFileName(), "");
    }

    /** Every file must have the stored columns and those of the first. Any others are reported. */
    @Override
    public Settings refresh(Settings settings, FlowContext context) {
        List<StoredColumn> columns = settings.columns();
        List<Path> files = settings.files();
        try (Engine engine = Engine.forLooking()) {
            for (Path file : files) {
                context.cancellation().throwIfCancelled();
                boolean first = file.equals(files.get(0));
                List<StoredColumn> all = StoredColumn.refreshed(
                        columns,
                        columnsOf(file, engine, context),
                        file.toString(),
                        news -> context.events()
                                .warning(first ? news : news + " It is left out, as the first file lacks it."));
                columns = first ? all : columns;
            }
        }
        return new Settings(
                settings.severalFiles(),
                settings.path(),
                settings.folder(),
                settings.pattern(),
                settings.fileNameColumn(),
                columns);
    }

    private static List<ResultColumn> columnsOf(Path file, Engine engine, FlowContext context) {
        if (!LocalCopy.isNeededOf(file)) {
            return new ParquetFile(engine, file).columns();
        }
        try (Scratch scratch = new Scratch(context.temporaryFolder())) {
            return new ParquetFile(engine, file, LocalCopy.withoutRows(file, scratch)).columns();
        }
    }

    @Override
    public SourcePlan plan(Settings settings, PlanContext context) {
        Schema schema = settings.schema();
        OnError onError = context.onError();
        return new SourcePlan() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public List<Split> splits(FlowContext flow) {
                return settings.files().stream()
                        .<Split>map(path -> run -> ResultReader.open(
                                Engine.forFlow(run),
                                onError,
                                run.events(),
                                engine -> new ParquetFile(engine, path, engine.reach(path))
                                        .select(settings.columns(), schema)))
                        .toList();
            }

            @Override
            public Optional<ParquetInput> parquet() {
                return Optional.of(
                        new ParquetInput(settings.files(), StoredColumn.schema(settings.columns()), onError));
            }
        };
    }

    @Override
    public Set<String> extensions() {
        return Set.of(".parquet", ".parq");
    }

    @Override
    public FilePreview preview(Settings settings, Set<String> chosen, int rows) {
        try (Engine engine = Engine.forLooking()) {
            return new ParquetFile(engine, settings.files().get(0)).preview(rows);
        }
    }
}
