package io.millrace.web.record;

import io.millrace.api.NamePattern;
import io.millrace.api.Problems;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.LocalPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The file that a source reads, or the files of a folder whose names match a pattern. */
public record FileChoice(boolean several, InputFile file, LocalPath folder, String pattern) {
    public boolean isSet() {
        return several ? folder.isSet() : file.isSet();
    }

    public void validate(Problems problems) {
        new NamePattern(pattern).validate("pattern", problems);
    }

    public String summary() {
        return several ? pattern : Objects.toString(file.path().getFileName(), "");
    }

    /** Returns at least one file, in the order of their names. */
    public List<Document> documents() {
        List<Path> files = several ? new NamePattern(pattern).filesIn(folder.path()) : List.of(file.path());
        return files.stream().map(Document::of).toList();
    }
}
