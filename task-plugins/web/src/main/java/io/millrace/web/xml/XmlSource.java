package io.millrace.web.xml;

import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.LocalPath;
import io.millrace.api.setting.Setting;
import io.millrace.web.record.FileChoice;
import io.millrace.web.record.FileSource;
import io.millrace.web.record.RecordColumn;
import io.millrace.web.record.RecordOptions;
import java.util.List;
import java.util.Set;

/** Reads the records of one XML file, or of several. */
@ComponentInfo(
        id = "xml-source",
        name = "XML Source",
        description = "Reads records from XML files. Attributes and nested elements become columns.",
        icon = "xml-source.svg")
public final class XmlSource extends FileSource<XmlSource.Settings> {
    /** Which files to read, and what to take from them. */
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
                    defaultValue = "*.xml",
                    required = true,
                    onlyIf = "severalFiles=true")
            String pattern,

            @Setting(label = "File name column", description = "If named, a last column holds each row's file name.")
            String fileNameColumn,

            @Setting(label = "Keep prefixes", description = "Names an element dc:title instead of title.")
            boolean keepPrefixes,

            @Setting(label = "Record path", description = RecordOptions.RECORD_PATH_HELP)
            String recordPath,

            @Setting(label = "List to expand", description = RecordOptions.EXPAND_HELP)
            String expand,

            @Setting(label = "Columns", description = RecordOptions.COLUMNS_HELP)
            List<RecordColumn> columns,

            @Setting(label = "Report other fields", description = RecordOptions.REPORT_HELP, defaultValue = "true")
            boolean reportOtherFields)
            implements FileSource.FileSettings {

        @Override
        public FileChoice files() {
            return new FileChoice(severalFiles, path, folder, pattern);
        }

        @Override
        public RecordOptions options() {
            return new RecordOptions(
                    new XmlFormat(keepPrefixes), recordPath, expand, columns, reportOtherFields, fileNameColumn);
        }
    }

    @Override
    public Set<String> extensions() {
        return Set.of(".xml");
    }
}
