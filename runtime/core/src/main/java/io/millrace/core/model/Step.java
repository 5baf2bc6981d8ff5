package io.millrace.core.model;

import io.millrace.core.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The package itself, a task or a data-flow component. One shape for all three lets every edit work at any level.
 *
 * @param settings as stored, so that a step whose plugin is missing is saved back whole
 * @param expressions property expressions, by the key of the setting that each replaces
 * @param links the arrows that come in
 * @param children the components of a data flow, or the tasks of a package
 */
public record Step(
        String name,
        String type,
        String description,
        Json.Members settings,
        Map<String, String> expressions,
        List<Link> links,
        List<Step> children,
        @Nullable Position position) {
    public static final String PACKAGE_TYPE = "package";
    public static final String DATA_FLOW_TYPE = "data-flow";

    public Step {
        expressions = Collections.unmodifiableMap(new LinkedHashMap<>(expressions));
        links = List.copyOf(links);
        children = List.copyOf(children);
    }

    public static Step of(String name, String type) {
        return new Step(name, type, "", Json.Members.EMPTY, Map.of(), List.of(), List.of(), null);
    }

    public boolean isDataFlow() {
        return type.equals(DATA_FLOW_TYPE);
    }

    public Optional<Step> child(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).findFirst();
    }

    /** Returns the wanted name, or that name with the first number that no child has. */
    public String freeChildName(String wanted) {
        String free = wanted;
        for (int number = 2; child(free).isPresent(); number++) {
            free = wanted + " " + number;
        }
        return free;
    }

    public Step withName(String changed) {
        return new Step(changed, type, description, settings, expressions, links, children, position);
    }

    public Step withDescription(String changed) {
        return new Step(name, type, changed, settings, expressions, links, children, position);
    }

    public Step withSettings(Json.Members changed) {
        return new Step(name, type, description, changed, expressions, links, children, position);
    }

    /** Sets a property expression or, given blank text, removes it. */
    public Step withExpression(String setting, String expression) {
        Map<String, String> changed = new LinkedHashMap<>(expressions);
        if (expression.isBlank()) {
            changed.remove(setting);
        } else {
            changed.put(setting, expression);
        }
        return new Step(name, type, description, settings, changed, links, children, position);
    }

    public Step withLinks(List<Link> changed) {
        return new Step(name, type, description, settings, expressions, changed, children, position);
    }

    public Step withChildren(List<Step> changed) {
        return new Step(name, type, description, settings, expressions, links, changed, position);
    }

    public Step withPosition(@Nullable Position changed) {
        return new Step(name, type, description, settings, expressions, links, children, changed);
    }

    public Step plusLink(Link link) {
        List<Link> changed = new ArrayList<>(links);
        changed.add(link);
        return withLinks(changed);
    }

    public Step plusChild(Step child) {
        List<Step> changed = new ArrayList<>(children);
        changed.add(child);
        return withChildren(changed);
    }

    public Step mapChildren(UnaryOperator<Step> change) {
        return withChildren(children.stream().map(change).toList());
    }

    /** Removes a child and the arrows that leave it. */
    public Step minusChild(String childName) {
        return withChildren(children.stream()
                .filter(child -> !child.name.equals(childName))
                .map(child -> child.withLinks(child.links.stream()
                        .filter(link -> !link.from().equals(childName))
                        .toList()))
                .toList());
    }

    /** Renames a child, in the arrows that leave it too. */
    public Step renameChild(String from, String to) {
        return mapChildren(child -> (child.name.equals(from) ? child.withName(to) : child)
                .withLinks(child.links.stream()
                        .map(link -> link.from().equals(from) ? link.withFrom(to) : link)
                        .toList()));
    }
}
