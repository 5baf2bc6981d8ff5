package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.refactoring.CallerReferences;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.store.PackageFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The connections, tasks and components of a job's package and of those that it calls. Handlers are left out, since
 * they report on a run and do not choose its data.
 */
final class JobSteps {
    private final JobVersion version;
    private final PluginCatalog catalog;
    private final Set<Path> seen = new HashSet<>();
    private final List<Step> steps = new ArrayList<>();

    JobSteps(JobVersion version, PackageFile file, PluginCatalog catalog) {
        this.version = version;
        this.catalog = catalog;
        add(file);
    }

    private void add(PackageFile file) {
        PackageDefinition definition = file.definition();
        definition.connections().values().forEach(path -> definition.find(path).ifPresent(steps::add));
        add(definition.root(), new CallerReferences(definition, file.folder()));
    }

    private void add(Step step, CallerReferences calls) {
        steps.add(step);
        step.children().forEach(child -> add(child, calls));
        try {
            calls.calledBy(step).filter(seen::add).map(version.source()::read).ifPresent(this::add);
        } catch (MillraceException unreadable) {
            // Validation reports it, unless its call is disabled.
        }
    }

    List<Step> all() {
        return steps;
    }

    Role roleOf(Step step) {
        return catalog.find(step.type()).map(PluginType::role).orElse(Role.STRUCTURE);
    }

    Stream<SettingSpec> specsOf(Step step) {
        return catalog.find(step.type()).stream().flatMap(type -> type.settings().all().stream());
    }

    /** Returns whether a task is a program, a script or a flow from a script, and so may load files unseen. */
    boolean mayLoadUnseen(Step step) {
        if (step.options().get("safeToRepeat") instanceof Json.Bool safe && safe.value()) {
            return false;
        }
        return step.isDataFlow()
                ? step.children().stream().anyMatch(child -> roleOf(child) == Role.SOURCE && isScript(child))
                : roleOf(step) == Role.TASK && (step.type().equals(DefinitionFiles.PROCESS) || isScript(step));
    }

    private boolean isScript(Step step) {
        return specsOf(step).anyMatch(SettingSpec::isScript);
    }
}
