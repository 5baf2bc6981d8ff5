package io.millrace.core.expression;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Operation}'s view of one row: operands by position, and the result. Common operations keep to primitives
 * and {@link Utf8}, which allocate nothing; rare ones use objects and stay short.
 */
final class Cursor {
    private final Column[] operands;
    private final ColumnBuilder results;
    private final Utf8 input = new Utf8();
    private final Utf8 output = new Utf8();
    private int row;

    Cursor(Column[] operands, ColumnBuilder results) {
        this.operands = operands;
        this.results = results;
    }

    void moveTo(int newRow) {
        row = newRow;
    }

    int row() {
        return row;
    }

    int operandCount() {
        return operands.length;
    }

    Column column(int operand) {
        return operands[operand];
    }

    boolean isNull(int operand) {
        return operands[operand].isNull(row);
    }

    long encoded(int operand) {
        return operands[operand].getEncoded(row);
    }

    /** Reads a whole number that has a lower bound. */
    long atLeast(long least, int operand, String name) {
        long value = encoded(operand);
        if (value < least) {
            throw new ValueException("The " + name + " must be " + least + " or more.");
        }
        return value;
    }

    double real(int operand) {
        return operands[operand].getDouble(row);
    }

    /** Reads an exact number without its point, or returns {@link Digits#TOO_MANY}. */
    long digits(int operand) {
        Column column = operands[operand];
        return column.fitsUnscaled(row) ? column.getUnscaled(row) : Digits.TOO_MANY;
    }

    /** Reads an int, long or decimal. */
    BigDecimal exact(int operand) {
        Column column = operands[operand];
        return column.type().kind() == Kind.DECIMAL ? column.getDecimal(row) : BigDecimal.valueOf(encoded(operand));
    }

    /** Reads text or bytes into a buffer, which the next call reuses. */
    Utf8 utf8(int operand) {
        input.clear();
        input.load(operands[operand], row);
        return input;
    }

    String text(int operand) {
        return operands[operand].getText(row);
    }

    Object object(int operand) {
        return Objects.requireNonNull(operands[operand].getObject(row));
    }

    /** Returns an empty buffer in which to build text. */
    Utf8 newText() {
        output.clear();
        return output;
    }

    void setBoolean(boolean value) {
        results.setBoolean(row, value);
    }

    void setEncoded(long value) {
        results.setEncoded(row, value);
    }

    void setDigits(long digits) {
        results.setUnscaled(row, digits);
    }

    /** Sets an int, long or decimal, which must hold the value as it is. */
    void setExact(BigDecimal value) {
        if (results.type().kind() == Kind.DECIMAL) {
            results.setDecimal(row, value);
        } else if (value.scale() > 0 && value.stripTrailingZeros().scale() > 0) {
            throw new ValueException("It is not a whole number. Round it first.");
        } else {
            results.setEncoded(row, value.longValueExact());
        }
    }

    /** Sets a double, which must be finite. */
    void setReal(double value) {
        if (!Double.isFinite(value)) {
            throw new ValueException(
                    Double.isNaN(value) ? "The result is not a number." : "The result is out of range for double.");
        }
        results.setDouble(row, value);
    }

    void setText(Utf8 text) {
        setText(text, 0, text.length());
    }

    void setText(Utf8 text, int start, int end) {
        results.setBytes(row, text.bytes(), start, end);
    }

    /** Reads the result from its plain text form. */
    void setParsed(Utf8 text) {
        TextParser.parse(text.bytes(), 0, text.length(), results, row);
    }

    void setOperand(int operand) {
        results.setFrom(row, operands[operand], row);
    }

    void setObject(@Nullable Object value) {
        results.setObject(row, value);
    }
}
