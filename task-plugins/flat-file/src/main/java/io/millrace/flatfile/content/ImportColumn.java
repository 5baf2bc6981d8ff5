package io.millrace.flatfile.content;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.LocalPath;
import io.millrace.api.setting.Setting;
import io.millrace.flatfile.settings.FlatFileSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The Import Column transformation, which adds a column with the content of the file that each row names. */
@ComponentInfo(
        id = "import-column",
        name = "Import Column",
        description = "Adds a column with the content of the file that each row names.",
        keywords = {"blob", "read files", "attachment"},
        icon = "flat-file-import-column.svg")
public final class ImportColumn implements Transformation<ImportColumn.Settings> {
    private static final int MAX_BYTES = 64 << 20;

    /** Which files to read, and as what. */
    public record Settings(
            @Setting(label = "File name column", columnTypes = DataType.Kind.TEXT)
            ColumnName fileColumn,

            @Setting(label = "Folder", description = "All files lie inside it. A row's name may not lead out of it.")
            LocalPath folder,

            @Setting(label = "New column", defaultValue = "Content", required = true)
            String as,

            @Setting(label = "Text", description = "Reads text instead of bytes.")
            boolean text,

            @Setting(
                    label = "Encoding",
                    description = "Such as UTF-8, windows-1252 or UTF-16.",
                    defaultValue = "UTF-8",
                    onlyIf = "text=true")
            String encoding) {}

    @Override
    public void validate(Settings settings, Problems problems) {
        FlatFileSettings.reportFailure(problems, "encoding", () -> FlatFileSettings.charset(settings.encoding()));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileColumn().name();
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Field added = new Field(settings.as(), settings.text() ? DataType.TEXT : DataType.BYTES);
        Schema input = context.input();
        Schema output = input.with(added);
        int names = input.indexOf(settings.fileColumn().name());
        return new TransformationPlan(TransformationPlan.Shape.ORDERED, List.of(Output.main(output)), flow -> {
            ColumnBuilder content = new ColumnBuilder(added.type());
            // A row at a time, so that only one file is in memory.
            return (batch, emitter) -> {
                for (int row = 0; row < batch.size(); row++) {
                    flow.cancellation().throwIfCancelled();
                    content.clear();
                    try {
                        if (!batch.column(names).isNull(row)) {
                            content.setObject(
                                    0,
                                    read(
                                            ConfinedPaths.resolve(
                                                    settings.folder(),
                                                    batch.column(names).getText(row)),
                                            settings));
                        }
                    } catch (MillraceException e) {
                        throw new RowException(row, settings.fileColumn().name(), e.getMessage(), e);
                    }
                    Batch one = batch.select(new int[] {row}, 1);
                    List<Column> columns = new ArrayList<>(one.columns());
                    columns.add(content.build(1));
                    emitter.emit(one.withColumns(output, columns));
                }
            };
        });
    }

    private static Object read(Path file, Settings settings) {
        try (InputStream input = Files.newInputStream(file)) {
            LargeAllocations.beforeValue(Math.min(MAX_BYTES, Files.size(file)));
            byte[] bytes = input.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new MillraceException(
                        file + " exceeds the limit of " + (MAX_BYTES >> 20) + " MiB for one value.");
            }
            if (!settings.text()) {
                return bytes;
            }
            String text = FlatFileSettings.charset(settings.encoding())
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new MillraceException(
                    file + " is not in " + settings.encoding() + ". Set \"encoding\" to the one it was saved in.", e);
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
    }
}
