package io.millrace.core.job;

import io.millrace.api.Wording;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonWriter;
import io.millrace.core.model.CatchUp;
import io.millrace.core.model.Step;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.Role;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.store.PackageFile;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds how a job's packages use the date. If it names all the files that they load, each scheduled time needs its own
 * run. If it only stamps rows or logs, more runs would load the same rows again. Any other use could mean either.
 */
final class DateUseFinder {
    private static final Pattern CLOCK =
            Pattern.compile("(?i)\\bGET(UTC)?DATE\\s*\\(|(@\\[?|System::)(Container)?StartTime\\b");

    /** How SQL and scripts ask for the day themselves. */
    private static final Pattern OWN_CLOCK =
            Pattern.compile("(?i)\\b(CURRENT_DATE|CURDATE|date\\(\\s*'now'|DateTime\\.(Today|Now)|LocalDate\\.now)");

    private static final Pattern ASSIGNMENT = Pattern.compile("^\\s*@(?:\\[(?:\\w+::)?([^\\]]+)]|(\\w+))\\s*=(?!=)");

    private final JobSteps steps;

    /** The variables and connections whose values come from the clock. */
    private final Set<String> datedNames = new HashSet<>();

    private DateUseFinder(JobSteps steps) {
        this.steps = steps;
    }

    static DateUse find(JobVersion version, PackageFile file, PluginCatalog catalog) {
        if (version.job().catchUp() != CatchUp.AUTO) {
            return new DateUse(version.job().catchUp(), "");
        }
        DateUseFinder finder = new DateUseFinder(new JobSteps(version, file, catalog));
        int known;
        do {
            known = finder.datedNames.size();
            finder.steps.all().forEach(finder::addDatedNames);
        } while (finder.datedNames.size() > known);
        return finder.judge();
    }

    private void addDatedNames(Step step) {
        step.variables().stream()
                .filter(variable -> isDated(variable.expression()))
                .forEach(variable ->
                        datedNames.add(variable.name().substring(variable.name().lastIndexOf(':') + 1)));
        for (String text : settingsOf(step).toList()) {
            Matcher assignment = ASSIGNMENT.matcher(text);
            if (assignment.find() && isDated(text)) {
                datedNames.add(assignment.group(assignment.group(1) == null ? 2 : 1));
            }
        }
        if (steps.roleOf(step) == Role.CONNECTION
                && step.expressions().values().stream().anyMatch(this::isDated)) {
            datedNames.add(step.name());
        }
    }

    private DateUse judge() {
        Set<String> written = steps.all().stream()
                .filter(step -> steps.roleOf(step) == Role.DESTINATION)
                .flatMap(step -> filesOf(step).stream())
                .collect(Collectors.toSet());
        List<Step> readers = steps.all().stream()
                .filter(step -> steps.roleOf(step) == Role.SOURCE || steps.roleOf(step) == Role.FOREACH)
                .filter(step -> !filesOf(step).isEmpty() && Collections.disjoint(filesOf(step), written))
                .toList();
        List<Step> dated = readers.stream().filter(this::hasDatedFiles).toList();
        if (!dated.isEmpty()) {
            // A run for each time would load any other file each time.
            return Stream.concat(
                            readers.stream().filter(step -> dated.stream().noneMatch(known -> covers(known, step))),
                            steps.all().stream().filter(steps::mayLoadUnseen))
                    .findFirst()
                    .map(other -> new DateUse(
                            CatchUp.AUTO,
                            Wording.quote(other.name()) + " may load the same file in every run, while "
                                    + Wording.quote(dated.get(0).name())))
                    .orElse(new DateUse(CatchUp.EACH, ""));
        }
        return steps.all().stream()
                .filter(this::mayChooseByDate)
                .findFirst()
                .map(step -> new DateUse(CatchUp.AUTO, Wording.quote(step.name())))
                .orElse(new DateUse(CatchUp.ONCE, ""));
    }

    /** Returns whether a reader is a dated one, or computes its path inside a dated loop. */
    private boolean covers(Step dated, Step reader) {
        return dated.equals(reader)
                || (fileKeys(reader).anyMatch(reader.expressions()::containsKey)
                        && dated.children().stream().anyMatch(child -> covers(child, reader)));
    }

    private Stream<String> fileKeys(Step step) {
        return steps.specsOf(step)
                .filter(spec -> spec.type().isPath() || spec.key().equals("pattern"))
                .map(SettingSpec::key);
    }

    /** Returns the expressions, or else the values, by which a step names its files. */
    private List<String> filesOf(Step step) {
        return fileKeys(step)
                .map(key -> step.expressions()
                        .getOrDefault(key, step.settings().get(key) instanceof Json.Text text ? text.value() : ""))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private boolean hasDatedFiles(Step step) {
        return fileKeys(step).anyMatch(key -> isDated(step.expressions().getOrDefault(key, "")));
    }

    private boolean mayChooseByDate(Step step) {
        Role role = steps.roleOf(step);
        return role != Role.STRUCTURE
                && role != Role.TRANSFORMATION
                && Stream.concat(step.expressions().values().stream(), settingsOf(step))
                        .filter(text -> !ASSIGNMENT.matcher(text).find())
                        .anyMatch(
                                text -> isDated(text) || OWN_CLOCK.matcher(text).find());
    }

    private static Stream<String> settingsOf(Step step) {
        return step.settings().values().values().stream()
                .map(value -> value instanceof Json.Text text ? text.value() : JsonWriter.inline(value));
    }

    private boolean isDated(String text) {
        return CLOCK.matcher(text).find()
                || datedNames.stream()
                        .anyMatch(name -> Pattern.compile("(@\\[?|::)" + Pattern.quote(name) + "(?!\\w)")
                                .matcher(text)
                                .find());
    }
}
