package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.LocalPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The file that a source reads, or the files of a folder whose names match a pattern. */
public record FileChoice(boolean several, InputFile file, LocalPath folder, String pattern) {
    public boolean isSet() {
        return several ? folder.isSet() : file.isSet();
    }

    public void validate(Problems problems) {
        if (pattern.contains("/") || pattern.contains("\\")) {
            problems.error("pattern", "A pattern matches names only. Put the folder in \"folder\".");
        }
    }

    public String summary() {
        return several ? pattern : Objects.toString(file.path().getFileName(), "");
    }

    /** Returns at least one file, in the order of their names. */
    public List<Document> documents() {
        if (!several) {
            return List.of(Document.of(file.path()));
        }
        Pattern names = names();
        try (Stream<Path> entries = Files.list(folder.path())) {
            List<Document> matches = entries.filter(entry ->
                            names.matcher(String.valueOf(entry.getFileName())).matches())
                    .filter(entry -> !Files.isDirectory(entry))
                    .map(Document::of)
                    .sorted(Comparator.comparing(Document::name))
                    .toList();
            if (matches.isEmpty()) {
                throw new MillraceException("No file in " + folder.path() + " matches " + Wording.quote(pattern)
                        + ". Check \"folder\" and \"pattern\".");
            }
            return matches;
        } catch (IOException e) {
            throw MillraceException.cannot("list", folder.path(), e);
        }
    }

    /** As in a shell, a wildcard matches no hidden file, such as a destination's unfinished one. */
    private Pattern names() {
        StringBuilder regex = new StringBuilder(pattern.startsWith(".") ? "" : "(?!\\.)");
        pattern.replaceAll("\\*+", "*")
                .codePoints()
                .forEach(character -> regex.append(
                        switch (character) {
                            case '*' -> ".*";
                            case '?' -> ".";
                            default -> Pattern.quote(Character.toString(character));
                        }));
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }
}
