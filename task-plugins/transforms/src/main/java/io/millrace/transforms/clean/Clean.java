package io.millrace.transforms.clean;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.SeveralFilesCheck;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The Clean component, which tidies the values of chosen columns, fills blanks, and splits and joins columns. */
@ComponentInfo(
        id = "clean",
        name = "Clean",
        description = "Trims, changes case, fills blanks, replaces values, and splits or joins columns.",
        keywords = {
            "trim",
            "whitespace",
            "collapse spaces",
            "proper case",
            "title case",
            "upper case",
            "lower case",
            "fill down",
            "fill blanks",
            "missing values",
            "nulls",
            "find and replace",
            "digits",
            "split column",
            "text to columns",
            "merge columns",
            "concatenate",
            "cleanse",
            "tidy"
        },
        icon = "/io/millrace/transforms/transform-clean.svg")
public final class Clean implements Transformation<Clean.Settings> {
    /** The settings of a Clean. */
    public record Settings(
            @Setting(label = "Columns", description = "Each is changed in its place.")
            List<ColumnCleaning> columns,

            @Setting(label = "Replacements", description = "Made after trimming, and before the case is changed.")
            List<Replacement> replacements,

            @Setting(label = "Splits", description = "Each adds columns with the parts of a cleaned column.")
            List<ColumnSplit> splits,

            @Setting(label = "Joins", description = "Rows that name the same new column are joined, in their order.")
            List<JoinedColumn> joins,

            @Setting(
                    label = "Fill down within",
                    description = "Filling down starts afresh wherever one of these columns changes.")
            List<ColumnName> fillWithin,

            @Setting(
                    label = "Fill down across files",
                    description =
                            "The last value of one file, or input of a union, fills the first blanks of the next.")
            boolean fillAcrossFiles)
            implements SeveralFilesCheck {
        List<ColumnName> filledDown() {
            return columns.stream()
                    .filter(ColumnCleaning::fillDown)
                    .map(ColumnCleaning::column)
                    .toList();
        }

        @Override
        public void checkSeveralFiles() {
            requireBoundary("several files or sheets", "Have the source add a column with their names");
        }

        @Override
        public void checkSeveralInputs(String union) {
            requireBoundary(
                    "several inputs of " + Wording.quote(union),
                    "Fill down before it, or give each input a column with its name");
        }

        /** A column that is itself filled down is no boundary, since its own value would run on into the next file. */
        private void requireBoundary(String origins, String advice) {
            List<ColumnName> filled = filledDown();
            if (!filled.isEmpty() && !fillAcrossFiles && filled.containsAll(fillWithin)) {
                throw new MillraceException("The rows come from " + origins + ", so filling down "
                        + Wording.quote(filled.get(0).name()) + " could carry a value from one into the next. " + advice
                        + " and list it in \"fillWithin\", or turn on \"fillAcrossFiles\".");
            }
        }

        boolean isEmpty() {
            return columns.isEmpty() && replacements.isEmpty() && splits.isEmpty() && joins.isEmpty();
        }
    }

    /** The operations on one column. */
    public record ColumnCleaning(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "Trim", description = "Removes white space from both ends.")
            boolean trim,

            @Setting(label = "Collapse spaces", description = "Makes each run of white space one space.")
            boolean collapseSpaces,

            @Setting(label = "Digits only", description = "Removes all else, signs and decimal points too.")
            boolean digitsOnly,

            @Setting(label = "Case") Casing casing,

            @Setting(label = "Fill down", description = "Gives a blank the nearest value above it.")
            boolean fillDown,

            @Setting(label = "Fill with", description = "The value for blanks that remain.")
            String fillWith) {
        /** Returns the operations that leave a column as it is. */
        static ColumnCleaning none(ColumnName column) {
            return new ColumnCleaning(column, false, false, false, Casing.KEEP, false, "");
        }

        boolean changesText() {
            return trim || collapseSpaces || digitsOnly || casing != Casing.KEEP;
        }

        boolean fills() {
            return fillDown || !fillWith.isEmpty();
        }
    }

    /** The case that letters get. */
    public enum Casing {
        KEEP,
        UPPER,
        LOWER,
        PROPER
    }

    /** A value, or a part of a text, and what takes its place. */
    public record Replacement(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "Find", description = "Case counts.", required = true)
            String find,

            @Setting(label = "Replace with", description = "Empty makes a whole value null, and removes a part.")
            String with,

            @Setting(label = "Match") Match match) {}

    /** How much of a value a replacement must match. */
    public enum Match {
        WHOLE_VALUE,
        PART
    }

    /** A text column to split into new columns. */
    public record ColumnSplit(
            @Setting(label = "Column", columnTypes = Kind.TEXT)
            ColumnName column,

            @Setting(label = "Separator", description = "One space, unless changed.", defaultValue = " ")
            String separator,

            @Setting(
                    label = "New columns",
                    description = "Their names, with commas between. The last takes the rest of the text.",
                    required = true)
            String into) {
        List<String> names() {
            return Arrays.stream(into.split(",", -1)).map(String::strip).toList();
        }
    }

    /** One of the columns that are joined into a new text column. */
    public record JoinedColumn(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "New column", defaultValue = "Joined", required = true)
            String into,

            @Setting(
                    label = "Separator before",
                    description = "One space, unless changed. A blank value is left out with its separator.",
                    defaultValue = " ")
            String separator) {}

    @Override
    public String summary(Settings settings) {
        List<String> actions = new ArrayList<>();
        List<ColumnCleaning> columns = settings.columns();
        addIf(columns.stream().anyMatch(column -> column.trim() || column.collapseSpaces()), "trim", actions);
        addIf(!settings.replacements().isEmpty(), "replace", actions);
        addIf(columns.stream().anyMatch(ColumnCleaning::digitsOnly), "digits", actions);
        addIf(columns.stream().anyMatch(column -> column.casing() != Casing.KEEP), "case", actions);
        addIf(columns.stream().anyMatch(ColumnCleaning::fills), "fill", actions);
        addIf(!settings.splits().isEmpty(), "split", actions);
        addIf(!settings.joins().isEmpty(), "join", actions);
        String text = String.join(", ", actions);
        return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private static void addIf(boolean applies, String action, List<String> actions) {
        if (applies) {
            actions.add(action);
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        if (settings.isEmpty()) {
            problems.warning("columns", "Nothing is cleaned yet. Tick an operation for a column.");
        }
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        CleanPlan plan = CleanPlan.of(settings, context.input(), context.problems());
        boolean fillsDown = !settings.filledDown().isEmpty();
        return new TransformationPlan(
                        fillsDown ? TransformationPlan.Shape.ORDERED : TransformationPlan.Shape.ROW_WISE,
                        List.of(Output.main(plan.output())),
                        flow -> new CleanWorker(plan))
                .withoutSideEffects();
    }
}
