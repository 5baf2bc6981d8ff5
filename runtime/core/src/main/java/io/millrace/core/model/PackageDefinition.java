package io.millrace.core.model;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A whole package.
 *
 * @param root the step that has the package's name and holds its tasks
 * @param jsonSchema the {@code $schema} that the author gave for their text editor, or ""
 */
public record PackageDefinition(Step root, List<Parameter> parameters, String jsonSchema) {
    public PackageDefinition {
        parameters = List.copyOf(parameters);
    }

    public static PackageDefinition empty(String name) {
        return new PackageDefinition(Step.of(name, Step.PACKAGE_TYPE), List.of(), "");
    }

    public String name() {
        return root.name();
    }

    public Optional<Step> find(StepPath path) {
        Optional<Step> step = Optional.of(root);
        for (String name : path.names()) {
            step = step.flatMap(parent -> parent.child(name));
        }
        return step;
    }

    public PackageDefinition withParameters(List<Parameter> changed) {
        return new PackageDefinition(root, changed, jsonSchema);
    }

    /** Returns the package with one step changed. Steps off its path are shared with this one. */
    public PackageDefinition update(StepPath path, UnaryOperator<Step> change) {
        return new PackageDefinition(update(root, path.names(), change), parameters, jsonSchema);
    }

    private static Step update(Step step, List<String> names, UnaryOperator<Step> change) {
        if (names.isEmpty()) {
            return change.apply(step);
        }
        return step.mapChildren(child ->
                child.name().equals(names.get(0)) ? update(child, names.subList(1, names.size()), change) : child);
    }

    /** Renames a step and what refers to it, or throws {@link MillraceException} for a name that cannot be used. */
    public PackageDefinition rename(StepPath path, String name) {
        if (name.isBlank()) {
            throw new MillraceException("A name cannot be empty.");
        }
        if (path.isPackage()) {
            return update(path, step -> step.withName(name));
        }
        if (!name.equals(path.name()) && find(path.parent().child(name)).isPresent()) {
            throw new MillraceException("Another step here is named " + Wording.quote(name) + ". Choose another name.");
        }
        return update(path.parent(), parent -> parent.renameChild(path.name(), name));
    }
}
