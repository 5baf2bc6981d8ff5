package io.millrace.excel;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Proposes the narrowest type that holds all of a column's cells, so text for a mixture. */
final class TypeGuess {
    private static final int MOST_DECIMALS = 6;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d{1,2})?");
    private static final Pattern DATE_LIKE =
            Pattern.compile("\\d{1,4}[-./ ](\\d{1,2}|\\p{L}{3,9})[-./ ]\\d{1,4}|\\p{L}{3,9} \\d{1,2}, \\d{4}");
    private static final Pattern NUMBER_LIKE = Pattern.compile("(?U)[-+]?(?!0\\d)\\d[\\d.,'\\s]*");
    private static final List<String> DATE_FORMATS = List.of(
            "yyyy-MM-dd",
            "yyyy/M/d",
            "d/M/yyyy",
            "M/d/yyyy",
            "d.M.yyyy",
            "d-M-yyyy",
            "M-d-yyyy",
            "d MMM yyyy",
            "d-MMM-yyyy",
            "MMM d, yyyy",
            "d MMMM yyyy",
            "MMMM d, yyyy");

    private TypeGuess() {}

    static SheetColumn propose(String name, List<Cell> column) {
        List<Cell> cells = valuesOf(column);
        DataType type = of(cells);
        List<String> formats = type.equals(DataType.TEXT) ? dateFormats(cells) : List.of();
        // Of two formats that name the month, both fit May and mean the same.
        if (formats.size() == 1 || (formats.size() == 2 && formats.get(0).contains("MMM"))) {
            return new SheetColumn(name, DataType.DATE, formats.get(0));
        }
        return new SheetColumn(name, type, "");
    }

    /** Returns why a column that was proposed as text might be wanted as something else. */
    static Optional<String> doubt(List<Cell> column) {
        List<Cell> cells = valuesOf(column);
        List<String> formats = dateFormats(cells);
        if (!formats.isEmpty() || cells.stream().anyMatch(cell -> isTextLike(cell, DATE_LIKE))) {
            return Optional.of("has dates typed as text. To read them as dates, give it that type and a format"
                    + (formats.isEmpty() ? "." : ": " + String.join(" or ", formats) + "."));
        }
        return cells.stream().allMatch(cell -> cell.kind() == Cell.Kind.NUMBER || isTextLike(cell, NUMBER_LIKE))
                ? cells.stream()
                        .filter(Cell::isText)
                        .findFirst()
                        .map(
                                cell -> "has numbers typed as text, such as " + Wording.quote(cell.text())
                                        + ". They may be codes, so it stays text. A numeric type reads those spelled as 1234.5.")
                : Optional.empty();
    }

    private static List<Cell> valuesOf(List<Cell> column) {
        return column.stream()
                .filter(cell -> !cell.isBlank() && !cell.isFaulty())
                .toList();
    }

    private static boolean isTextLike(Cell cell, Pattern form) {
        return cell.isText() && form.matcher(cell.text().strip()).matches();
    }

    /** Returns the formats that read every cell which is not a real date. */
    private static List<String> dateFormats(List<Cell> cells) {
        List<Cell> typed =
                cells.stream().filter(cell -> cell.kind() != Cell.Kind.DATE).toList();
        return DATE_FORMATS.stream()
                .filter(format -> !typed.isEmpty() && readsAll(format, typed))
                .toList();
    }

    private static boolean readsAll(String format, List<Cell> cells) {
        DateTimeFormatter pattern = Objects.requireNonNull(CellReader.pattern(format));
        try {
            cells.forEach(cell -> pattern.parse(cell.text().strip()));
            return true;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private static DataType of(List<Cell> cells) {
        Set<Cell.Kind> kinds = cells.stream().map(Cell::kind).collect(Collectors.toSet());
        if (cells.stream().allMatch(TypeGuess::isNumber)) {
            List<String> numbers =
                    cells.stream().map(cell -> cell.text().strip()).toList();
            if (kinds.contains(Cell.Kind.NUMBER) || areAmounts(numbers)) {
                return ofNumbers(numbers);
            }
        }
        if (kinds.equals(Set.of(Cell.Kind.BOOLEAN))) {
            return DataType.BOOLEAN;
        }
        if (kinds.equals(Set.of(Cell.Kind.TIME))) {
            return DataType.TIME;
        }
        if (!kinds.isEmpty() && Set.of(Cell.Kind.DATE, Cell.Kind.TIMESTAMP).containsAll(kinds)) {
            return kinds.contains(Cell.Kind.TIMESTAMP) ? DataType.TIMESTAMP : DataType.DATE;
        }
        return DataType.TEXT;
    }

    /** Among real numbers, text that spells one is a number stored as text. With a leading zero it is a code. */
    private static boolean isNumber(Cell cell) {
        return cell.kind() == Cell.Kind.NUMBER || isTextLike(cell, PLAIN_NUMBER);
    }

    /** Text of digits alone may be codes, and 1.1 beside 1.10 numbers a list. */
    private static boolean areAmounts(List<String> numbers) {
        return numbers.stream().anyMatch(number -> number.contains("."))
                && numbers.stream()
                                .map(number -> new BigDecimal(number).stripTrailingZeros())
                                .distinct()
                                .count()
                        == numbers.stream().distinct().count();
    }

    private static DataType ofNumbers(List<String> numbers) {
        int scale = 0;
        int whole = 0;
        for (String text : numbers) {
            BigDecimal number = new BigDecimal(text);
            if (CellReader.isNoise(text, 2)) {
                number = number.setScale(2, RoundingMode.HALF_UP);
            }
            scale = Math.max(scale, number.scale());
            whole = Math.max(whole, number.precision() - number.scale());
        }
        scale = scale == 0 ? 0 : Math.max(scale, 2);
        if (scale > MOST_DECIMALS || whole + scale > DataType.MAX_PRECISION) {
            return DataType.DOUBLE;
        }
        if (whole + scale > DataType.MAX_ENCODED_PRECISION) {
            return DataType.decimal(DataType.MAX_PRECISION, scale);
        }
        return scale == 0 ? DataType.LONG : DataType.decimal(DataType.MAX_ENCODED_PRECISION, scale);
    }
}
