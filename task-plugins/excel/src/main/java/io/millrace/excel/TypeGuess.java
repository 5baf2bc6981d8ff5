package io.millrace.excel;

import io.millrace.api.data.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Proposes the narrowest type that holds all of a column's cells, so text for a mixture. */
final class TypeGuess {
    private static final int MOST_DECIMALS = 6;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d{1,2})?");
    private static final Pattern DATE_LIKE =
            Pattern.compile("\\d{1,4}[-./ ](\\d{1,2}|\\p{L}{3,9})[-./ ]\\d{1,4}|\\p{L}{3,9} \\d{1,2}, \\d{4}");

    private TypeGuess() {}

    static boolean hasDatesAsText(List<Cell> column) {
        return column.stream()
                .anyMatch(cell ->
                        cell.isText() && DATE_LIKE.matcher(cell.text().strip()).matches());
    }

    static DataType of(List<Cell> column) {
        List<Cell> cells = column.stream()
                .filter(cell -> !cell.isBlank() && !cell.isFaulty())
                .toList();
        Set<Cell.Kind> kinds = cells.stream().map(Cell::kind).collect(Collectors.toSet());
        if (kinds.contains(Cell.Kind.NUMBER) && cells.stream().allMatch(TypeGuess::isNumber)) {
            return ofNumbers(cells.stream().map(cell -> cell.text().strip()).toList());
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
        return cell.kind() == Cell.Kind.NUMBER
                || (cell.isText() && PLAIN_NUMBER.matcher(cell.text().strip()).matches());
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
