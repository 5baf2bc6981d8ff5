package io.millrace.transforms.sampling;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.setting.Setting;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The Sample component, which picks random rows. It draws one random number for each row in order, so the sample does
 * not depend on batch sizes or cores.
 */
@ComponentInfo(
        id = "sample",
        name = "Sample",
        description = "Draws a random share or number of the rows.",
        keywords = {"random", "percentage sampling", "row sampling"},
        icon = "/io/millrace/transforms/transform-sample.svg",
        selfContained = true)
public final class Sample implements Transformation<Sample.Settings> {
    private static final int WHOLE = 100;

    /** The settings of a Sample. */
    public record Settings(
            @Setting(label = "Sample by") Size by,

            @Setting(
                    label = "Percentage",
                    description = "Each row's chance of being drawn, from 0 to 100.",
                    defaultValue = "10",
                    onlyIf = "by=percentage")
            int percent,

            @Setting(
                    label = "Rows",
                    description = "Exactly this many, or all if there are fewer.",
                    defaultValue = "1000",
                    onlyIf = "by=rows")
            long rows,

            @Setting(label = "New sample on each run") boolean random,

            @Setting(
                    label = "Seed",
                    description = "Another number draws another sample.",
                    defaultValue = "1",
                    onlyIf = "random=false")
            long seed) {}

    /** How the size of the sample is given. */
    public enum Size {
        PERCENTAGE,
        ROWS
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        if (settings.percent() < 0 || settings.percent() > WHOLE) {
            problems.error("percent", "The percentage must be from 0 to 100.");
        }
        if (settings.rows() < 0) {
            problems.error("rows", "The number of rows must be 0 or more.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.by() == Size.ROWS ? Wording.count(settings.rows(), "row") : "About " + settings.percent() + "%";
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Schema schema = context.input();
        return new TransformationPlan(Shape.ORDERED, List.of(Output.main(schema), new Output("Rest", schema)), flow -> {
            SplittableRandom random =
                    settings.random() ? new SplittableRandom() : new SplittableRandom(settings.seed());
            return settings.by() == Size.ROWS
                    ? new ExactSampleWorker(settings.rows(), random, schema, flow)
                    : new SamplingWorker(() -> random.nextDouble() * WHOLE < settings.percent());
        });
    }
}
