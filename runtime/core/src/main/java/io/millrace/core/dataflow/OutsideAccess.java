package io.millrace.core.dataflow;

import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.core.setting.SettingType;

/** Tells whether a component may read or change something outside its data flow while rows move, such as a database. */
final class OutsideAccess {
    private OutsideAccess() {}

    static boolean isPossible(PlannedComponent component) {
        if (component.type().isSelfContained()) {
            return false;
        }
        if (component.plan() instanceof PlannedComponent.AsTransformation plan) {
            return plan.transformation().hasSideEffects()
                    && (!component.type().isOwnCode()
                            || component.hasShape(Shape.ORDERED)
                            || takesCodeOrConnection(component));
        }
        // A staged file is invisible until the commit.
        return !component.type().isOwnCode()
                || component.keepsState()
                || component.configured().outputFiles().isEmpty();
    }

    private static boolean takesCodeOrConnection(PlannedComponent component) {
        return component.type().settings().all().stream()
                .anyMatch(setting ->
                        setting.type() == SettingType.Scalar.CONNECTION || setting.type() == SettingType.Scalar.CODE);
    }
}
