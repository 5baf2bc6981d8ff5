package io.millrace.excel;

import static io.millrace.api.Wording.quote;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
        Path folder = settings.folder().path();
        Predicate<String> matches = wildcard(settings.pattern());
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(file -> matches.test(name(file)) && !isLockOrHidden(name(file)))
                    .filter(file -> !Files.isDirectory(file))
                    .sorted(Comparator.comparing(SourceSheet::name))
                    .toList();
            if (files.isEmpty()) {
                throw new MillraceException("No file in " + folder + " matches " + quote(settings.pattern())
                        + ". Check \"folder\" and \"pattern\".");
            }
            return files;
        } catch (IOException e) {
            throw MillraceException.cannot("list", folder, e);
        }
    }

    private static boolean isLockOrHidden(String name) {
        return name.startsWith("~$") || name.startsWith(".");
    }

    /** A hidden sheet is read only by its own name. */
    static List<SourceSheet> in(Path file, Workbook workbook, String wanted) {
        List<Workbook.Sheet> sheets = workbook.sheets();
        List<Workbook.Sheet> visible =
                sheets.stream().filter(sheet -> !sheet.hidden()).toList();
        Stream<Workbook.Sheet> chosen;
        if (wanted.isEmpty()) {
            chosen = visible.stream()
                    .filter(sheet -> visible.size() == 1 || hasRows(workbook, sheet))
                    .findFirst()
                    .or(() -> visible.stream().findFirst())
                    .stream();
        } else if (wanted.contains("*") || wanted.contains("?")) {
            chosen = visible.stream().filter(sheet -> wildcard(wanted).test(sheet.name()));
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

    private static Predicate<String> wildcard(String pattern) {
        String regex = Pattern.quote(pattern.replaceAll("\\*+", "*"))
                .replace("*", "\\E.*\\Q")
                .replace("?", "\\E.\\Q");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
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
