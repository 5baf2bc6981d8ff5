package io.millrace.excel;

import static io.millrace.api.Wording.quote;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.api.NamePattern;
import io.millrace.api.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One sheet of one file that a source reads. */
record SourceSheet(Path file, Workbook.Sheet sheet) {
    /** Lists the sheets by the names of their files, and then as their tabs stand. There is at least one. */
    static List<SourceSheet> all(ExcelSource.Settings settings, Cancellation cancellation) {
        List<SourceSheet> all = new ArrayList<>();
        for (Path file : files(settings)) {
            cancellation.throwIfCancelled();
            try (Workbook workbook = Workbook.open(file)) {
                all.addAll(in(file, workbook, settings.sheet()));
            }
        }
        return all;
    }

    static List<Path> files(ExcelSource.Settings settings) {
        if (!settings.severalFiles()) {
            return List.of(settings.path().path());
        }
        return new NamePattern(settings.pattern()).filesIn(settings.folder().path(), SourceSheet::isLockOrHidden);
    }

    private static boolean isLockOrHidden(String name) {
        return name.startsWith("~$") || name.startsWith(".");
    }

    /** A hidden sheet is read only by its own name. */
    static List<SourceSheet> in(Path file, Workbook workbook, String wanted) {
        List<Workbook.Sheet> sheets = workbook.sheets();
        List<Workbook.Sheet> visible =
                sheets.stream().filter(sheet -> !sheet.hidden()).toList();
        NamePattern pattern = new NamePattern(wanted);
        Stream<Workbook.Sheet> chosen;
        if (wanted.isEmpty()) {
            chosen = visible.stream()
                    .filter(sheet -> visible.size() == 1 || hasRows(workbook, sheet))
                    .findFirst()
                    .or(() -> visible.stream().findFirst())
                    .stream();
        } else if (pattern.hasWildcards()) {
            chosen = visible.stream().filter(sheet -> pattern.matches(sheet.name()));
        } else {
            chosen = Stream.concat(
                            sheets.stream().filter(sheet -> sheet.name().equals(wanted)),
                            sheets.stream()
                                    .filter(sheet ->
                                            SheetColumn.key(sheet.name()).equals(SheetColumn.key(wanted))))
                    .limit(1);
        }
        List<SourceSheet> found =
                chosen.map(sheet -> new SourceSheet(file, sheet)).toList();
        if (found.isEmpty()) {
            throw new MillraceException(
                    name(file) + " has no " + (wanted.isEmpty() ? "visible sheet" : "sheet " + quote(wanted)) + "."
                            + Wording.suggest(wanted, workbook.sheetNames()));
        }
        return found;
    }

    private static boolean hasRows(Workbook workbook, Workbook.Sheet sheet) {
        try (Workbook.Rows rows = workbook.rows(sheet)) {
            return rows.next() != null;
        }
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    String place() {
        return name(file) + ", sheet " + quote(sheet.name());
    }

    SheetTable open(Workbook workbook, ExcelSource.Settings settings, Consumer<String> notes) {
        return new SheetTable(place(), workbook.rows(sheet), settings, notes);
    }
}
