package io.millrace.web.record;

import io.millrace.api.FileSet;
import io.millrace.api.Problems;
import io.millrace.api.flow.FilePreview;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Previewer;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import java.util.List;
import java.util.Set;

/** A source that reads the records of files, whatever their syntax. */
public abstract class FileSource<S extends Record & FileSource.FileSettings> implements Source<S>, Previewer<S> {
    private final RecordFeed feed = new RecordFeed();

    /** What the settings of such a source come to. */
    public interface FileSettings {
        FileChoice files();

        RecordOptions options();
    }

    @Override
    public void validate(S settings, Problems problems) {
        settings.files().validate(problems);
        settings.options().validate(problems);
    }

    @Override
    public String summary(S settings) {
        return settings.files().summary();
    }

    @Override
    public List<FileSet> inputFiles(S settings) {
        FileChoice files = settings.files();
        return files.several() && files.isSet()
                ? List.of(new FileSet(files.folder().path(), files.pattern(), false))
                : List.of();
    }

    @Override
    public S refresh(S settings, FlowContext context) {
        feed.refresh(settings.options(), settings.files().documents(), context.events());
        return settings;
    }

    @Override
    public SourcePlan plan(S settings, PlanContext context) {
        return feed.plan(settings.options(), context);
    }

    @Override
    public FilePreview preview(S settings, Set<String> chosen, int rows) {
        return Sample.take(settings.options(), settings.files().documents(), rows)
                .asPreview();
    }
}
