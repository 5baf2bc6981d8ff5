package io.millrace.core.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.setting.InputFile;
import io.millrace.api.setting.OutputFile;
import io.millrace.api.setting.Setting;
import io.millrace.core.model.CatchUp;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.store.PackageFile;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which uses of the date give each scheduled time a run of its own. */
class DateUseFinderTest extends JobFixture {
    @ComponentInfo(id = "reader", name = "Reader", description = "")
    public static final class Reader implements Source<Reader.Settings> {
        public record Settings(@Setting(label = "File") InputFile path) {}

        @Override
        public SourcePlan plan(Reader.Settings settings, PlanContext context) {
            throw new UnsupportedOperationException();
        }
    }

    @ComponentInfo(id = "writer", name = "Writer", description = "")
    public static final class Writer implements Destination<Writer.Settings> {
        public record Settings(@Setting(label = "File") OutputFile path) {}

        @Override
        public DestinationPlan<?> plan(Writer.Settings settings, PlanContext context) {
            throw new UnsupportedOperationException();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @Fixed               | @Fixed       | ONCE
            getdate()            | @Fixed       | EACH
            @[System::StartTime] | @Fixed       | EACH
            @[User::File]        | @Assigned    | EACH
            @Assigned            | @Fixed       | EACH
            @Files               | @Fixed       | ONCE
            @Fixed               | @File        | AUTO
            @Fixed               | CURRENT_DATE | AUTO
            @File                | @File        | AUTO
            """)
    void followsTheDateThroughVariablesAndCalls(String read, String written, CatchUp expected) {
        nightly("'Call': {'type': 'execute-package', 'settings': {'path': 'child.json'}}");
        packages.write("child.json", """
                {'format': 1, 'variables': {'File': {'expression': '@Day'}, 'Day': {'expression': 'GETDATE()'}},
                 'tasks': {'Set': {'type': 'expression', 'settings': {'assignment': '@[User::Assigned] = @Day'}},
                   'Flow': {'type': 'data-flow', 'components': {
                     'Read': {'type': 'reader', 'expressions': {'path': '%s'}},
                     'Write': {'type': 'writer', 'expressions': {'path': '%s'}}}}}}""".formatted(read, written));

        assertThat(findUse().catchUp()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"shop1234.csv, AUTO", "work.csv, EACH"})
    void aFileWithAFixedNameLeavesTheChoiceToTheJobUnlessTheJobWritesIt(String fixed, CatchUp expected) {
        nightly("""
                'Flow': {'type': 'data-flow', 'components': {
                  'Dated': {'type': 'reader', 'expressions': {'path': 'GETDATE()'}},
                  'Write': {'type': 'writer', 'settings': {'path': 'work.csv'}},
                  'Fixed': {'type': 'reader', 'settings': {'path': '%s'}}}}""".formatted(fixed));

        assertThat(findUse().catchUp()).isEqualTo(expected);
    }

    private DateUse findUse() {
        JobVersion version = jobs.working(JOB);
        return DateUseFinder.find(
                version,
                PackageFile.read(version.packageFile()),
                PluginCatalog.ofClasses(List.of(Reader.class, Writer.class)));
    }
}
