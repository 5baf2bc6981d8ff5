package io.millrace.core.expression;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import io.millrace.core.expression.eval.ColumnOperation;
import io.millrace.core.expression.eval.Term;
import io.millrace.core.expression.eval.UnscaledMath;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.LongToIntFunction;

/** Implements the expression functions DATEADD, DATEDIFF, DATEPART, YEAR, MONTH, DAY, GETDATE and GETUTCDATE. */
final class DateFunctions {
    private DateFunctions() {}

    static Term add(FunctionCall call) {
        return call.preparedFrom(0, DataType.TIMESTAMP, name -> {
            DatePart part = DatePart.named(name);
            return row -> row.setEncoded(part.add(row.encoded(2), row.encoded(1)));
        });
    }

    static Term difference(FunctionCall call) {
        return call.preparedFrom(0, DataType.INT, name -> {
            DatePart part = DatePart.named(name);
            return row -> row.setEncoded(part.index(row.encoded(2)) - part.index(row.encoded(1)));
        });
    }

    static Term part(FunctionCall call) {
        boolean clockOnly = call.argument(1).is(Kind.TIME);
        Term value = clockOnly
                ? call.argument(1)
                : call.promote(1, TypeRules.hasDate(call.type(1)), "a date or time", DataType.TIMESTAMP);
        return call.preparedFrom(0, DataType.INT, List.of(call.argument(0), value), name -> {
            DatePart part = DatePart.named(name);
            if (clockOnly && !part.isTimeOfDay()) {
                throw new ValueException("A time has no part " + Wording.quote(name) + ". For minutes, write \"mi\".");
            }
            return row -> row.setEncoded(part.of(row.encoded(1)));
        });
    }

    /** Implements YEAR, MONTH or DAY. */
    static Term ofDay(FunctionCall call, LongToIntFunction part) {
        ColumnOperation parts = (days, unused, rows) -> {
            for (int row = 0; row < rows; row++) {
                days[row] = days[row] == UnscaledMath.OVERFLOW ? days[row] : part.applyAsInt(days[row]);
            }
        };
        return call.returning(DataType.INT, parts.orElse(row -> row.setEncoded(part.applyAsInt(row.encoded(0)))));
    }

    /** Reads the clock when the expression is compiled, so that every row and every worker sees one time. */
    static Term now(FunctionCall call, ZoneId zone) {
        LocalDateTime now = call.now().atZoneSameInstant(zone).toLocalDateTime().truncatedTo(ChronoUnit.MILLIS);
        return Term.constant(new Value(DataType.TIMESTAMP, now), call.site().offset());
    }
}
