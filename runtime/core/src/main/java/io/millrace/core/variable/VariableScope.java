package io.millrace.core.variable;

import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.api.data.Variables;
import io.millrace.core.expression.Expressions;
import io.millrace.core.secret.Secrets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Resolves variable and parameter names for one step, and evaluates expressions with them. Scopes nest like their
 * steps, and the innermost declaration of a name wins.
 *
 * <p>A loop pass overrides some variables with private copies. Overrides follow the reading scope, so a computed
 * variable or a connection declared outside the loop still sees the values of the pass that reads it.
 */
public final class VariableScope implements Variables {
    private static final int MAX_FORMULA_DEPTH = 100;
    private static final int MIN_MASKED_LENGTH = 4;

    private final PackageContext context;
    private final @Nullable VariableScope outer;
    private final Map<String, VariableCell> cells;
    private final Map<VariableCell, VariableCell> overrides;
    private final @Nullable Evaluation evaluation;

    /**
     * The folders, secrets and mode that all scopes of a package share.
     *
     * @param running false while the package is only being checked or edited
     */
    public record PackageContext(Location location, Secrets secrets, boolean running) {}

    /** The state of one read of a computed variable, which caches intermediate values and detects cycles. */
    private record Evaluation(Map<VariableCell, Value> computed, Set<VariableCell> open) {}

    VariableScope(PackageContext context, @Nullable VariableScope outer, Map<VariableCell, VariableCell> overrides) {
        this(context, outer, new HashMap<>(), overrides, null);
    }

    private VariableScope(
            PackageContext context,
            @Nullable VariableScope outer,
            Map<String, VariableCell> cells,
            Map<VariableCell, VariableCell> overrides,
            @Nullable Evaluation evaluation) {
        this.context = context;
        this.outer = outer;
        this.cells = cells;
        this.overrides = overrides;
        this.evaluation = evaluation;
    }

    /** Returns a scope with nothing in it, for expressions that stand alone. */
    public static VariableScope empty(Path folder) {
        return new VariableScope(new PackageContext(new Location(folder, folder), new Secrets(), true), null, Map.of());
    }

    /** Starts a scope inside this one. */
    public ScopeBuilder inner() {
        return new ScopeBuilder(new VariableScope(context, this, overrides));
    }

    public PackageContext context() {
        return context;
    }

    void put(VariableCell cell) {
        cells.put(cell.name(), cell);
    }

    /** Returns this scope with the overrides of another, reading scope. */
    public VariableScope seenFrom(VariableScope reader) {
        return new VariableScope(context, outer, cells, reader.overrides, reader.evaluation);
    }

    /** Returns this scope with a private copy of each of these variables. */
    public VariableScope withOwnCopies(Collection<VariableCell> variables) {
        Map<VariableCell, VariableCell> more = new HashMap<>(overrides);
        for (VariableCell variable : variables) {
            more.put(variable, actual(variable).copy());
        }
        return new VariableScope(context, outer, cells, more, null);
    }

    /** Returns a copy of this scope that later writes do not affect. */
    public VariableScope snapshot() {
        Set<VariableCell> all = new HashSet<>();
        for (VariableScope scope = this; scope != null; scope = scope.outer) {
            all.addAll(scope.cells.values());
        }
        return withOwnCopies(all);
    }

    /** Returns whether this scope's own step declares a variable, or the variable that it overrides. */
    public boolean declares(VariableCell variable) {
        VariableCell own = cells.get(variable.name());
        return own != null && own.declaringScope().equals(variable.declaringScope());
    }

    /** Returns the declaration that a name means here. */
    public Optional<VariableCell> declaration(String name) {
        return Optional.ofNullable(lookUp(name));
    }

    private @Nullable VariableCell lookUp(String name) {
        String full = Variables.fullName(name);
        for (VariableScope scope = this; scope != null; scope = scope.outer) {
            VariableCell cell = scope.cells.get(full);
            if (cell != null) {
                return cell;
            }
        }
        return null;
    }

    /** As {@link #declaration}, or throws a {@link MillraceException} that offers the nearest name. */
    public VariableCell require(String name) {
        VariableCell cell = lookUp(name);
        if (cell == null) {
            String full = Variables.fullName(name);
            throw new MillraceException("There is no variable " + Wording.quote(full) + " here." + suggestion(full));
        }
        return cell;
    }

    private String suggestion(String name) {
        String nearest = Wording.suggest(name, names());
        return nearest.endsWith("?") ? nearest : " Declare it on the package, or on a container around this step.";
    }

    /** Returns the cell that holds a variable's value for this reader, or throws if it cannot be written. */
    public VariableCell writable(String name) {
        VariableCell cell = require(name);
        if (!cell.whyReadOnly().isEmpty()) {
            throw new MillraceException(cell.name() + " cannot be set, because it " + cell.whyReadOnly() + ".");
        }
        return actual(cell);
    }

    /** As {@link #writable}, but empty where that would throw. */
    public Optional<VariableCell> findWritable(String name) {
        VariableCell cell = lookUp(name);
        return cell == null || !cell.whyReadOnly().isEmpty() ? Optional.empty() : Optional.of(actual(cell));
    }

    /** Sets a variable, with no lock and no event, and returns whether that changed it; or throws. */
    public boolean set(String name, @Nullable Object value) {
        VariableCell cell = writable(name);
        return cell.store(VariableCoercion.toContent(cell, value));
    }

    VariableCell actual(VariableCell declared) {
        return overrides.isEmpty() ? declared : overrides.getOrDefault(declared, declared);
    }

    @Override
    public Optional<Value> find(String name) {
        VariableCell cell = lookUp(name);
        return cell == null || cell.type().isTable() ? Optional.empty() : Optional.of(read(cell));
    }

    @Override
    public Optional<Table> findTable(String name) {
        return declaration(name).filter(cell -> cell.type().isTable()).map(cell ->
                (Table) actual(cell).content());
    }

    private Value read(VariableCell cell) {
        Function<VariableScope, Value> formula = cell.formula();
        if (formula == null) {
            return (Value) actual(cell).content();
        }
        Evaluation current = evaluation == null ? new Evaluation(new HashMap<>(), new LinkedHashSet<>()) : evaluation;
        Value value = current.computed().get(cell);
        if (value == null) {
            value = compute(cell, formula, current);
            current.computed().put(cell, value);
        }
        return value;
    }

    private Value compute(VariableCell cell, Function<VariableScope, Value> formula, Evaluation current) {
        if (current.open().size() >= MAX_FORMULA_DEPTH) {
            throw new MillraceException(
                    "Variables are computed from each other more than " + MAX_FORMULA_DEPTH + " deep.");
        }
        if (!current.open().add(cell)) {
            throw new MillraceException(cell.name() + " is computed from itself.");
        }
        try {
            return formula.apply(new VariableScope(
                    context, cell.declaringScope().outer, cell.declaringScope().cells, overrides, current));
        } catch (MillraceException e) {
            if (context.running()) {
                throw evaluation == null
                        ? new MillraceException("Cannot compute " + cell.name() + ": " + e.getMessage(), e)
                        : e;
            }
            // During validation the inputs are placeholders, and the formula's own faults are reported at its
            // declaration.
            return new Value(cell.type().dataType(), null);
        } finally {
            current.open().remove(cell);
        }
    }

    @Override
    public Set<String> names() {
        Set<String> names = outer == null ? new TreeSet<>() : outer.names();
        names.addAll(cells.keySet());
        return names;
    }

    /** Returns whether an expression reads a value that only the run will know. Always false during a run. */
    public boolean dependsOnRuntimeValue(String expression) {
        return !context.running()
                && reaches(expression, new HashSet<>(), cell -> cell.known() == VariableCell.Known.ONLY_IN_THE_RUN);
    }

    /** Returns whether a computed variable depends on itself. */
    public boolean isCircular(VariableCell variable) {
        return variable.declaringScope().reaches(variable.expression(), new HashSet<>(), variable::equals);
    }

    private boolean reaches(String expression, Set<VariableCell> seen, Predicate<VariableCell> wanted) {
        return Expressions.variablesIn(expression).stream()
                .flatMap(name -> declaration(name).stream())
                .anyMatch(cell -> wanted.test(cell)
                        || (seen.add(cell)
                                && seen.size() < 10 * MAX_FORMULA_DEPTH
                                && cell.declaringScope().reaches(cell.expression(), seen, wanted)));
    }

    /** Checks an expression without computing it, or throws. */
    public void check(String expression, @Nullable DataType wanted) {
        if (wanted == null) {
            Expressions.typeOf(expression, this);
        } else {
            Expressions.compile(expression, Schema.EMPTY, this, wanted);
        }
    }

    /** Computes an expression, or throws. What is computed from a secret is a secret too. */
    public Value evaluate(String expression, @Nullable DataType wanted) {
        SecretTracker tracker = new SecretTracker();
        try {
            Value value = wanted == null
                    ? Expressions.evaluate(expression, tracker)
                    : Expressions.evaluate(expression, tracker, wanted);
            if (tracker.readSecret && value.object() != null && !(value.object() instanceof Boolean)) {
                String text = TextFormatter.format(value.object());
                // Masking every "1" would hide nothing and spoil the log.
                if (text.length() >= MIN_MASKED_LENGTH && !context.secrets().isIn(text)) {
                    context.secrets().add(text);
                }
            }
            return value;
        } catch (MillraceException e) {
            throw tracker.readSecret
                    ? new MillraceException("The expression failed. The reason is withheld, as it could show a secret.")
                    : e;
        }
    }

    /** Computes a condition, or throws. */
    public boolean test(String condition) {
        Object truth = evaluate(condition, DataType.BOOLEAN).object();
        if (truth == null) {
            throw new MillraceException("The condition gives NULL, not true or false. Use ISNULL or REPLACENULL.");
        }
        return (Boolean) truth;
    }

    private final class SecretTracker implements Variables {
        private boolean readSecret;

        @Override
        public Optional<Value> find(String name) {
            Optional<Value> value = VariableScope.this.find(name);
            if (value.isEmpty() && declaration(name).isPresent()) {
                throw new MillraceException(Variables.fullName(name) + " is a table, which an expression cannot read.");
            }
            // A secret of digits may have been cast to a number on its way here.
            Object read = value.map(Value::object).orElse(null);
            readSecret |= read != null
                    && !context.secrets().isEmpty()
                    && context.secrets().isIn(TextFormatter.format(read));
            return value;
        }

        @Override
        public Set<String> names() {
            return VariableScope.this.names();
        }
    }
}
