package io.millrace.flatfile;

import io.millrace.api.NamePattern;
import io.millrace.api.flow.FlowContext;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the files of a source, and the columns that they have between them. */
final class SourceFiles {
    private SourceFiles() {}

    /** Returns the settings for each file, in the order of their names. There is at least one. */
    static List<FlatFileSource.Settings> each(FlatFileSource.Settings settings) {
        if (!settings.severalFiles()) {
            return List.of(settings);
        }
        return new NamePattern(settings.pattern())
                .filesIn(settings.folder().path()).stream()
                        .map(settings::withFile)
                        .toList();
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
