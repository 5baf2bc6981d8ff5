package io.millrace.core.configure;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import io.millrace.api.Wording;
import io.millrace.api.data.ValueException;
import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.setting.SettingsBinder;
import io.millrace.core.store.DefinitionSource;
import io.millrace.core.store.PackageFile;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Turns a stored step into a {@link ConfiguredStep}: finds its plugin, upgrades its settings, evaluates its property
 * expressions, binds the settings and lets the plugin validate them.
 *
 * @param folder the package's folder
 * @param definitions where called packages and the project's code are read
 * @param clock the time that expressions and the start times show, if that is not the machine's
 */
public record StepConfigurer(
        PluginCatalog catalog, Path folder, DefinitionSource definitions, Optional<InstantSource> clock) {
    public StepConfigurer(PluginCatalog catalog, Path folder, DefinitionSource definitions) {
        this(catalog, folder, definitions, Optional.empty());
    }

    public StepConfigurer(PluginCatalog catalog, Path folder) {
        this(catalog, folder, DefinitionSource.IN_PLACE);
    }

    /** Returns the configurer of a package that this one calls. */
    public StepConfigurer forPackage(PackageFile called) {
        return new StepConfigurer(catalog, called.folder(), definitions, clock);
    }

    /** Configures any step but a component; empty, with the reason reported, if there is no usable plugin. */
    public Optional<ConfiguredStep> configure(Step step, StepPath path, VariableScope scope, ProblemList problems) {
        Predicate<Role> fits;
        if (path.is(StepPath.Kind.CHILD)) {
            fits = Role::isTask;
        } else {
            fits = (path.is(StepPath.Kind.CONNECTION) ? Role.CONNECTION : Role.STRUCTURE)::equals;
        }
        return typeOf(step, path, fits, problems).flatMap(type -> configure(step, path, type, scope, problems));
    }

    /** As {@link #configure}, for a step in a data flow. */
    public Optional<ConfiguredStep> configureComponent(
            Step step, StepPath path, VariableScope scope, ProblemList problems) {
        return typeOf(step, path, Role::isComponent, problems)
                .flatMap(type -> configure(step, path, type, scope, problems));
    }

    /** Returns a step's options, or the defaults if they have errors, which are reported. */
    public TaskOptions options(Step step, StepPath path, VariableScope scope, ProblemList problems) {
        if (step.options().values().isEmpty()
                && (step.expressions().isEmpty()
                        || step.expressions().keySet().stream().noneMatch(key -> key.startsWith(Step.OPTION_PREFIX)))) {
            return TaskOptions.DEFAULTS;
        }
        return configure(
                        step.optionsAsStep(),
                        path,
                        catalog.find(Step.OPTIONS_TYPE).orElseThrow(),
                        scope,
                        problems)
                .filter(configured -> !configured.problems().hasErrors())
                .map(configured -> (TaskOptions) configured.settings().value())
                .orElse(TaskOptions.DEFAULTS);
    }

    /** Returns a step's role; that of a task if its plugin is missing. */
    public Role roleOf(Step step) {
        return catalog.find(step.type()).map(PluginType::role).orElse(Role.TASK);
    }

    private Optional<PluginType> typeOf(Step step, StepPath path, Predicate<Role> fits, ProblemList problems) {
        Optional<PluginType> type =
                catalog.find(step.type()).filter(found -> found.role() != Role.STRUCTURE || fits.test(Role.STRUCTURE));
        if (type.isEmpty()) {
            problems.error(path, List.of("type"), catalog.explainMissing(step.type(), fits));
        } else if (!fits.test(type.get().role())) {
            problems.error(
                    path,
                    List.of("type"),
                    type.get().name() + misplaced(type.get().role(), fits));
            return Optional.empty();
        }
        return type;
    }

    private static String misplaced(Role role, Predicate<Role> fits) {
        if (role.isComponent()) {
            return " is a component. Move it into a data flow.";
        }
        if (role == Role.CONNECTION) {
            return " is a connection. Move it under " + Wording.quote("connections") + ".";
        }
        return " is a task. Move it out of the " + (fits.test(Role.CONNECTION) ? "connections." : "data flow.");
    }

    private Optional<ConfiguredStep> configure(
            Step stored, StepPath path, PluginType type, VariableScope scope, ProblemList all) {
        Step step;
        try {
            step = SettingsUpgrader.upgrade(stored, type);
        } catch (MillraceException e) {
            all.error(path, List.of("version"), e.getMessage());
            return Optional.empty();
        }
        SettingProblems problems = new SettingProblems(step, path, type.settings(), all);
        try {
            BoundSettings settings = bind(step, path, type, scope, problems);
            if (scope.context().running()) {
                WindowsPathValidator.find(settings, scope, problems::error);
            }
            Plugin<Record> plugin = type.newInstance();
            type.run(() -> {
                plugin.initialize(scope.context().location());
                if (!problems.hasErrors()) {
                    plugin.validate(settings.value(), problems);
                }
            });
            return Optional.of(new ConfiguredStep(step, path, type, plugin, settings, problems));
        } catch (MillraceException e) {
            problems.error("", e.getMessage());
            return Optional.empty();
        }
    }

    /** Returns a step's settings record whatever is wrong with it, for an editor. */
    public Record settingsOf(Step step, StepPath path, PluginType type, VariableScope scope) {
        return bind(step, path, type, scope, new SettingProblems(step, path, type.settings(), new ProblemList()))
                .value();
    }

    /** Returns the folder to which a step's paths are relative. */
    public static Path folderOf(StepPath path, VariableScope scope) {
        return path.isWithin(StepPath.PROJECT)
                ? scope.context().location().projectFolder()
                : scope.context().location().packageFolder();
    }

    private BoundSettings bind(
            Step step, StepPath path, PluginType type, VariableScope scope, SettingProblems problems) {
        Json.Members effective = withInstalledFiles(
                step,
                PropertyExpressionEvaluator.apply(step, type.settings(), scope, problems),
                type,
                folderOf(path, scope),
                problems);
        return type.call(() -> SettingsBinder.bind(
                type.settings(),
                effective,
                folderOf(path, scope),
                scope.context().secrets(),
                problems));
    }

    /** Points each setting that names a file to read, such as a SQL script, at its installed copy if it has one. */
    private Json.Members withInstalledFiles(
            Step step, Json.Members settings, PluginType type, Path base, SettingProblems problems) {
        if (definitions instanceof DefinitionSource.InPlace || type.role() == Role.EXECUTE_PACKAGE) {
            return settings;
        }
        Json.Members changed = settings;
        for (SettingSpec spec : type.settings().all()) {
            if (spec.type() == SettingType.Scalar.INPUT_FILE && settings.get(spec.key()) instanceof Json.Text file) {
                try {
                    Optional<Path> copy = definitions.copyOfInput(
                            StoredPaths.resolve(file.value(), base),
                            step.expressions().containsKey(spec.key()));
                    if (copy.isPresent()) {
                        changed = changed.with(
                                spec.key(), new Json.Text(copy.get().toString()));
                    }
                } catch (ValueException notAPath) {
                    // Binding the settings reports it.
                } catch (MillraceException changedSince) {
                    problems.error(spec.key(), changedSince.getMessage());
                }
            }
        }
        return changed;
    }
}
