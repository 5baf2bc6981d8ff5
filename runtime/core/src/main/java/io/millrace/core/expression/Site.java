package io.millrace.core.expression;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.flow.RowException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An operator, cast or function at its place in the text. It makes the term, and words what goes wrong there. */
record Site(String label, int offset, Form form) {
    private static final int MOST_SHOWN = 6;

    enum Form {
        PREFIX,
        INFIX,
        CALL
    }

    static Site prefix(String label, int offset) {
        return new Site(label, offset, Form.PREFIX);
    }

    static Site infix(String label, int offset) {
        return new Site(label, offset, Form.INFIX);
    }

    /** Returns a term that is null wherever an operand is. */
    Term apply(DataType type, List<Term> operands, Operation operation) {
        return applyEach(type, operands, () -> operation);
    }

    Term apply(DataType type, Term operand, Operation operation) {
        return apply(type, List.of(operand), operation);
    }

    /** As {@link #apply}, for an operation with state, of which each evaluator needs its own. */
    Term applyEach(DataType type, List<Term> operands, Supplier<Operation> operations) {
        return term(type, operands, operations, true);
    }

    /** As {@link #apply}, for an operation that handles null operands itself. */
    Term applyToNullsToo(DataType type, List<Term> operands, Operation operation) {
        return term(type, operands, () -> operation, false);
    }

    private Term term(DataType type, List<Term> operands, Supplier<Operation> operations, boolean skipsNulls) {
        List<Term> others = operands.subList(1, operands.size());
        return operands.get(0).then(type, others, () -> new RowLoop(this, type, others, operations.get(), skipsNulls));
    }

    ExpressionException error(String sentences) {
        return new ExpressionException(offset, sentences);
    }

    RowException failure(Column[] operands, int row, String reason) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < operands.length && i <= MOST_SHOWN; i++) {
            values.add(i == MOST_SHOWN ? "..." : Notation.brief(operands[i].getObject(row)));
        }
        String attempt = switch (form) {
            case PREFIX -> label + values.get(0);
            case INFIX -> String.join(" " + label + " ", values);
            case CALL -> label + "(" + String.join(", ", values) + ")";
        };
        return failure(row, offset, "Cannot compute " + attempt + ". " + reason);
    }

    /** The cause carries the place, for a caller that has no rows. */
    static RowException failure(int row, int offset, String sentences) {
        ExpressionException cause = new ExpressionException(offset, sentences);
        return new RowException(row, cause.getMessage(), cause);
    }
}
