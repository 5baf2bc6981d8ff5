package io.millrace.excel.workbook;

import io.millrace.api.MillraceException;
import io.millrace.excel.sheet.NamedRange;
import io.millrace.excel.sheet.SheetRow;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * An open spreadsheet in any supported format, which lists its sheets and named ranges and streams their rows. Every
 * failure is a {@link MillraceException} that names the file.
 */
public interface Workbook extends AutoCloseable {
    /** A sheet of cells, as opposed to one that is only a chart. */
    record Sheet(String name, boolean hidden) {}

    /** Streams the rows of a sheet from the top. */
    interface RowReader extends AutoCloseable {
        /** Returns the next row that has cells, or null at the end. */
        @Nullable
        SheetRow next();

        /** Returns the fraction read so far, if it is known. */
        default OptionalDouble progress() {
            return OptionalDouble.empty();
        }

        @Override
        void close();
    }

    static Workbook open(Path file) {
        return WorkbookFormats.open(file);
    }

    List<Sheet> sheets();

    default List<String> sheetNames() {
        return sheets().stream().map(Sheet::name).toList();
    }

    /** Returns the defined names and tables, without those that the spreadsheet program keeps for itself. */
    List<NamedRange> names();

    RowReader rows(Sheet sheet);

    /** Throws unless the parts that hold a sheet's values match their checksums, in a format that has any. */
    default void verifyChecksums(Sheet sheet) {}

    @Override
    void close();
}
