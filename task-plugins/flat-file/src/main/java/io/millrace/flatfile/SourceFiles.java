package io.millrace.flatfile;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.flow.FlowContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files of a source, and the columns that they have between them. */
final class SourceFiles {
    private SourceFiles() {}

    /** Returns the settings for each file, in the order of their names. There is at least one. */
    static List<FlatFileSource.Settings> each(FlatFileSource.Settings settings) {
        if (!settings.severalFiles()) {
            return List.of(settings);
        }
        Path folder = settings.folder().path();
        Pattern names = names(settings.pattern());
        try (Stream<Path> entries = Files.list(folder)) {
            List<FlatFileSource.Settings> files = entries.filter(
                            file -> names.matcher(name(file)).matches() && !Files.isDirectory(file))
                    .sorted(Comparator.comparing(SourceFiles::name))
                    .map(settings::withFile)
                    .toList();
            if (files.isEmpty()) {
                throw new MillraceException("No file in " + folder + " matches " + Wording.quote(settings.pattern())
                        + ". Check \"folder\" and \"pattern\".");
            }
            return files;
        } catch (IOException e) {
            throw MillraceException.cannot("list", folder, e);
        }
    }

    /** As in a shell, a wildcard matches no hidden file, such as a destination's unfinished one. */
    private static Pattern names(String pattern) {
        String regex = Pattern.quote(pattern.replaceAll("\\*+", "*"))
                .replace("*", "\\E.*\\Q")
                .replace("?", "\\E.\\Q");
        return Pattern.compile(
                (pattern.startsWith(".") ? "" : "(?!\\.)") + regex,
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** Returns the columns that every file must have, which are the declared ones or the first file's, then any others. */
    static List<FileColumn> columns(FlatFileSource.Settings settings, FlowContext context) {
        List<FileColumn> required = settings.columns();
        Map<String, FileColumn> all = new LinkedHashMap<>();
        Set<String> keys = new HashSet<>();
        for (FlatFileSource.Settings file : each(settings)) {
            context.cancellation().throwIfCancelled();
            Layout layout = LayoutFinder.find(file.withColumns(required));
            layout.warnings().forEach(context.events()::warning);
            for (FileColumn column : layout.columns()) {
                if (!keys.contains(HeaderNames.key(column.name()))) {
                    all.put(column.name(), column);
                }
            }
            all.keySet().forEach(name -> keys.add(HeaderNames.key(name)));
            required = required.isEmpty() ? layout.columns() : required;
        }
        return List.copyOf(all.values());
    }
}
