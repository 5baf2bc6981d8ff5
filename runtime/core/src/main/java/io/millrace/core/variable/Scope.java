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
 * The values that one step sees: its own, and those of the steps around it. The nearest of a name wins.
 *
 * <p>A loop pass has stand-ins for the variables that are its own. They follow the reader, not the name, so a computed
 * variable or a connection declared far outside the loop still sees the values of the pass that reads it.
 */
public final class Scope implements Variables {
    private static final int DEEPEST_FORMULA = 100;
    private static final int SHORTEST_MASKED = 4;

    private final Ground ground;
    private final @Nullable Scope outer;
    private final Map<String, Cell> cells;
    private final Map<Cell, Cell> standIns;
    private final @Nullable Reading reading;

    /**
     * What all scopes of a package share.
     *
     * @param running false while the package is only being checked or edited
     */
    public record Ground(Location location, Secrets secrets, boolean running) {}

    /** One read of a computed value, so that none is computed twice in it and a cycle is seen. */
    private record Reading(Map<Cell, Value> computed, Set<Cell> open) {}

    Scope(Ground ground, @Nullable Scope outer, Map<Cell, Cell> standIns) {
        this(ground, outer, new HashMap<>(), standIns, null);
    }

    private Scope(
            Ground ground,
            @Nullable Scope outer,
            Map<String, Cell> cells,
            Map<Cell, Cell> standIns,
            @Nullable Reading reading) {
        this.ground = ground;
        this.outer = outer;
        this.cells = cells;
        this.standIns = standIns;
        this.reading = reading;
    }

    /** Returns a scope with nothing in it, for expressions that stand alone. */
    public static Scope empty(Path folder) {
        return new Scope(new Ground(new Location(folder, folder), new Secrets(), true), null, Map.of());
    }

    /** Starts a scope inside this one. */
    public ScopeBuilder inner() {
        return new ScopeBuilder(new Scope(ground, this, standIns));
    }

    public Ground ground() {
        return ground;
    }

    void put(Cell cell) {
        cells.put(cell.name(), cell);
    }

    /** Returns this scope as a reader elsewhere sees it, with that reader's stand-ins. */
    public Scope seenFrom(Scope reader) {
        return new Scope(ground, outer, cells, reader.standIns, reader.reading);
    }

    /** Returns this scope with a private copy of each of these variables. */
    public Scope withOwnCopies(Collection<Cell> variables) {
        Map<Cell, Cell> more = new HashMap<>(standIns);
        for (Cell variable : variables) {
            more.put(variable, actual(variable).copy());
        }
        return new Scope(ground, outer, cells, more, null);
    }

    /** Returns this scope as it is now, whatever other tasks do to its variables later. */
    public Scope snapshot() {
        Set<Cell> all = new HashSet<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            all.addAll(scope.cells.values());
        }
        return withOwnCopies(all);
    }

    /** Returns whether a variable, or the one that it stands in for, is declared by this scope's own step. */
    public boolean declares(Cell variable) {
        Cell own = cells.get(variable.name());
        return own != null && own.home().equals(variable.home());
    }

    /** Returns the declaration that a name means here. */
    public Optional<Cell> declaration(String name) {
        String full = Variables.fullName(name);
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Cell cell = scope.cells.get(full);
            if (cell != null) {
                return Optional.of(cell);
            }
        }
        return Optional.empty();
    }

    /** As {@link #declaration}, or throws a {@link MillraceException} that offers the nearest name. */
    public Cell require(String name) {
        String full = Variables.fullName(name);
        return declaration(full)
                .orElseThrow(() -> new MillraceException(
                        "There is no variable " + Wording.quote(full) + " here." + suggestion(full)));
    }

    private String suggestion(String name) {
        String nearest = Wording.suggest(name, names());
        return nearest.endsWith("?") ? nearest : " Declare it on the package, or on a container around this step.";
    }

    /** Returns the cell that holds a variable's value for this reader, or throws if it cannot be written. */
    public Cell writable(String name) {
        Cell cell = require(name);
        if (!cell.whyReadOnly().isEmpty()) {
            throw new MillraceException(cell.name() + " cannot be set, because it " + cell.whyReadOnly() + ".");
        }
        return actual(cell);
    }

    /** As {@link #writable}, but empty where that would throw. */
    public Optional<Cell> findWritable(String name) {
        return declaration(name).filter(cell -> cell.whyReadOnly().isEmpty()).map(this::actual);
    }

    /** Sets a variable, with no lock and no event, and returns whether that changed it; or throws. */
    public boolean set(String name, @Nullable Object value) {
        Cell cell = writable(name);
        return cell.store(Coercion.toContent(cell, value));
    }

    Cell actual(Cell declared) {
        return standIns.getOrDefault(declared, declared);
    }

    @Override
    public Optional<Value> find(String name) {
        return declaration(name).filter(cell -> !cell.type().isTable()).map(this::read);
    }

    @Override
    public Optional<Table> findTable(String name) {
        return declaration(name).filter(cell -> cell.type().isTable()).map(cell ->
                (Table) actual(cell).content());
    }

    private Value read(Cell cell) {
        Function<Scope, Value> formula = cell.formula();
        if (formula == null) {
            return (Value) actual(cell).content();
        }
        Reading current = reading == null ? new Reading(new HashMap<>(), new LinkedHashSet<>()) : reading;
        Value value = current.computed().get(cell);
        if (value == null) {
            value = compute(cell, formula, current);
            current.computed().put(cell, value);
        }
        return value;
    }

    private Value compute(Cell cell, Function<Scope, Value> formula, Reading current) {
        if (current.open().size() >= DEEPEST_FORMULA) {
            throw new MillraceException(
                    "Variables are computed from each other more than " + DEEPEST_FORMULA + " deep.");
        }
        if (!current.open().add(cell)) {
            throw new MillraceException(cell.name() + " is computed from itself.");
        }
        try {
            return formula.apply(new Scope(ground, cell.home().outer, cell.home().cells, standIns, current));
        } catch (MillraceException e) {
            if (ground.running()) {
                throw reading == null
                        ? new MillraceException("Cannot compute " + cell.name() + ": " + e.getMessage(), e)
                        : e;
            }
            // The values that it reads are not the real ones yet, and its own faults are reported where it is declared.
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

    /** Returns whether an expression reads something whose value only the run will show. Never so in a run. */
    public boolean isUnsettled(String expression) {
        return !ground.running()
                && reaches(expression, new HashSet<>(), cell -> cell.known() == Cell.Known.ONLY_IN_THE_RUN);
    }

    /** Returns whether a computed variable depends on itself. */
    public boolean isCircular(Cell variable) {
        return variable.home().reaches(variable.expression(), new HashSet<>(), variable::equals);
    }

    private boolean reaches(String expression, Set<Cell> seen, Predicate<Cell> wanted) {
        return Expressions.variablesIn(expression).stream()
                .flatMap(name -> declaration(name).stream())
                .anyMatch(cell -> wanted.test(cell)
                        || (seen.add(cell)
                                && seen.size() < 10 * DEEPEST_FORMULA
                                && cell.home().reaches(cell.expression(), seen, wanted)));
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
        Tracing tracing = new Tracing();
        try {
            Value value = wanted == null
                    ? Expressions.evaluate(expression, tracing)
                    : Expressions.evaluate(expression, tracing, wanted);
            if (tracing.readSecret && value.object() != null && !(value.object() instanceof Boolean)) {
                String text = TextFormatter.format(value.object());
                // Masking every "1" would hide nothing and spoil the log.
                if (text.length() >= SHORTEST_MASKED && !ground.secrets().isIn(text)) {
                    ground.secrets().add(text);
                }
            }
            return value;
        } catch (MillraceException e) {
            throw tracing.readSecret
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

    private final class Tracing implements Variables {
        private boolean readSecret;

        @Override
        public Optional<Value> find(String name) {
            Optional<Value> value = Scope.this.find(name);
            if (value.isEmpty() && declaration(name).isPresent()) {
                throw new MillraceException(Variables.fullName(name) + " is a table, which an expression cannot read.");
            }
            // A secret of digits may have been cast to a number on its way here.
            Object read = value.map(Value::object).orElse(null);
            readSecret |= read != null
                    && !ground.secrets().isEmpty()
                    && ground.secrets().isIn(TextFormatter.format(read));
            return value;
        }

        @Override
        public Set<String> names() {
            return Scope.this.names();
        }
    }
}
