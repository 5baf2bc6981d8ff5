package io.millrace.designer.editor;

import io.millrace.core.model.StepPath;
import io.millrace.api.Location;
import io.millrace.api.data.Schema;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.problem.Problem;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.validation.StepFacts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step while it is being edited. Fields change it and follow it; its owner checks it and decides when it counts. */
final class Draft {
    private final PluginType type;
    private final StepConfigurer configurer;
    private final List<Runnable> stepListeners = new ArrayList<>();
    private final List<Runnable> checkListeners = new ArrayList<>();
    private Step step;
    private StepFacts facts;
    private List<Problem> problems;

    Draft(Step step, PluginType type, StepConfigurer configurer, StepFacts facts, List<Problem> problems) {
        this.step = step;
        this.type = type;
        this.configurer = configurer;
        this.facts = facts;
        this.problems = problems;
    }

    Step step() {
        return step;
    }

    PluginType type() {
        return type;
    }

    Path folder() {
        return configurer.folder();
    }

    Location location() {
        return new Location(folder(), folder());
    }

    StepFacts facts() {
        return facts;
    }

    Schema input() {
        return facts.input();
    }

    List<Problem> problems() {
        return problems;
    }

    Record settings() {
        return configurer.settingsOf(step, StepPath.PACKAGE, type, facts.scope());
    }

    /** Throws for a key that the plugin does not declare, which is its editor's mistake. */
    SettingSpec spec(String key) {
        return type.settings()
                .find(key)
                .orElseThrow(() -> new IllegalArgumentException("There is no setting \"" + key + "\" among "
                        + type.settings().keys()));
    }

    Json get(SettingSpec setting) {
        return setting.valueIn(step.settings());
    }

    void set(SettingSpec setting, @Nullable Json value) {
        if (!get(setting).equals(value)) {
            change(old ->
                    old.withSettings(type.settings().canonical(old.settings().with(setting.key(), value))));
        }
    }

    /** Returns the setting's property expression, or "". */
    String expression(SettingSpec setting) {
        return step.expressions().getOrDefault(setting.key(), "");
    }

    void change(UnaryOperator<Step> change) {
        Step changed = change.apply(step);
        if (!changed.equals(step)) {
            step = changed;
            List.copyOf(stepListeners).forEach(Runnable::run);
        }
    }

    /** Takes what validation made of the step. */
    void checked(StepFacts newFacts, List<Problem> newProblems) {
        facts = newFacts;
        problems = newProblems;
        List.copyOf(checkListeners).forEach(Runnable::run);
    }

    /** Calls the listener now, and whenever the step changes. */
    void onChange(Runnable listener) {
        stepListeners.add(listener);
        listener.run();
    }

    /** Calls the listener now, and whenever the step has been validated. */
    void onChecked(Runnable listener) {
        checkListeners.add(listener);
        listener.run();
    }
}
