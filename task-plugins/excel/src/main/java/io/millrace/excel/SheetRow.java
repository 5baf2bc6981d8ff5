package io.millrace.excel;

import java.util.List;
import java.util.stream.Collectors;

/**
 * The cells of a row that hold anything, from left to right.
 *
 * @param number counted from 1, as Excel shows it
 */
record SheetRow(int number, List<Cell> cells) {
    boolean isBlank() {
        for (Cell cell : cells) {
            if (!cell.isBlank()) {
                return false;
            }
        }
        return true;
    }

    List<Cell> filled() {
        return cells.stream().filter(cell -> !cell.isBlank()).toList();
    }

    boolean isAllText() {
        return cells.stream().allMatch(Cell::isText);
    }

    String text() {
        return cells.stream().map(Cell::text).collect(Collectors.joining("\t"));
    }
}
