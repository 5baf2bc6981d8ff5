package io.millrace.core.run;

import io.millrace.api.data.DataType;
import io.millrace.api.setting.Assignment;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.expression.Expressions;
import io.millrace.core.expression.syntax.ExpressionParser;
import io.millrace.core.expression.syntax.SyntaxNode;
import io.millrace.core.model.StepPath;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.variable.ParsedAssignment;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Remembers the tasks of one package that are sure to end at once, so that later passes of a loop run them on the
 * loop's own thread, as they were first configured. Handing such a task to another thread would cost more than its
 * work. Stop cannot abandon it there, so it may only apply operators to short stored values: a function, such as a
 * regular expression, can take seconds. Thread-safe.
 */
final class InlineTasks {
    static final int MAX_OPERAND_LENGTH = 1_000;

    private static final int MAX_ASSIGNMENT_LENGTH = 1_000;

    private final Map<StepPath, Entry> tasks = new ConcurrentHashMap<>();

    /** A task, with the variables that it reads whose values can be of any length. */
    private record Entry(ConfiguredStep configured, List<String> unbounded) {}

    /** Remembers a task that has just succeeded, if it qualifies. */
    void offer(StepRun run, ConfiguredStep task) {
        // A handler runs on the thread of the task that raised its event, and that thread may be interrupted.
        if (!task.type().onlyAssigns()
                || !task.step().expressions().isEmpty()
                || run.checkpoint().isInHandler()) {
            return;
        }
        List<String> unbounded = new ArrayList<>();
        for (BoundSettings.Reference reference : task.settings().references()) {
            if (!(reference.value() instanceof Assignment assignment)
                    || !isSimple(assignment, run.scope(), unbounded)) {
                return;
            }
        }
        tasks.put(run.path(), new Entry(task, List.copyOf(unbounded)));
    }

    /** Returns whether an assignment calls no function and starts no handler, and lists its text and binary operands. */
    private static boolean isSimple(Assignment assignment, VariableScope scope, List<String> unbounded) {
        ParsedAssignment parsed = ParsedAssignment.of(assignment.text());
        if (assignment.text().length() > MAX_ASSIGNMENT_LENGTH
                || parsed.target(scope).raisesChanged()
                || callsFunction(ExpressionParser.parse(parsed.expression()))) {
            return false;
        }
        for (String name : Expressions.variablesIn(parsed.expression())) {
            VariableCell cell = scope.require(name);
            if (cell.isComputed()) {
                return false;
            }
            DataType.Kind kind = cell.type().dataType().kind();
            if (kind == DataType.Kind.TEXT || kind == DataType.Kind.BYTES) {
                unbounded.add(cell.name());
            }
        }
        return true;
    }

    private static boolean callsFunction(SyntaxNode node) {
        if (node instanceof SyntaxNode.Prefix prefix) {
            return callsFunction(prefix.operand());
        }
        if (node instanceof SyntaxNode.Cast cast) {
            return callsFunction(cast.operand());
        }
        if (node instanceof SyntaxNode.Chain chain) {
            return callsFunction(chain.first())
                    || chain.links().stream().anyMatch(link -> callsFunction(link.operand()));
        }
        if (node instanceof SyntaxNode.Conditional choice) {
            return choice.conditions().stream().anyMatch(InlineTasks::callsFunction)
                    || choice.results().stream().anyMatch(InlineTasks::callsFunction);
        }
        return !(node instanceof SyntaxNode.Literal || node instanceof SyntaxNode.VariableReference);
    }

    /** Returns the step's configuration if it may run on the calling thread now. */
    Optional<ConfiguredStep> find(StepRun run) {
        Entry entry = tasks.isEmpty() ? null : tasks.get(run.path());
        if (entry == null) {
            return Optional.empty();
        }
        for (String name : entry.unbounded()) {
            Object value = run.scope().find(name).orElseThrow().object();
            int length = value instanceof byte[] bytes
                    ? bytes.length
                    : String.valueOf(value).length();
            if (length > MAX_OPERAND_LENGTH) {
                return Optional.empty();
            }
        }
        return Optional.of(entry.configured());
    }
}
