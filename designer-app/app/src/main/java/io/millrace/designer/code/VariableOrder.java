package io.millrace.designer.code;

import io.millrace.core.variable.Cell;
import io.millrace.core.variable.Scope;
import java.util.Comparator;
import java.util.List;

/** The order in which variables are offered: the user's own, then parameters and connections, then Millrace's. */
public final class VariableOrder {
    private VariableOrder() {}

    public static List<Cell> of(Scope scope) {
        return scope.names().stream()
                .sorted(Comparator.comparingInt(name -> name.startsWith("System::") ? 2 : name.startsWith("$") ? 1 : 0))
                .map(scope::require)
                .toList();
    }
}
