package io.millrace.report.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Measures a table's columns over all of its lines, and shares a page's width between them. */
final class Widths implements Lines {
    private static final Pattern SPACE = Pattern.compile("\\s");
    private static final String LONGEST_WORD = "n".repeat(22);
    private static final String LONGEST_UNBROKEN = "0".repeat(55);

    private final ToDoubleFunction<String> plain;
    private final ToDoubleFunction<String> bold;
    private final double longestWord;
    private final double longestUnbroken;
    private final double padding;
    private final double[] least;
    private final double[] most;
    private final double[] sum;
    private long rows;
    private double label;

    private Widths(int columns, ToDoubleFunction<String> plain, ToDoubleFunction<String> bold, double padding) {
        this.plain = plain;
        this.bold = bold;
        this.padding = padding;
        longestWord = plain.applyAsDouble(LONGEST_WORD);
        longestUnbroken = plain.applyAsDouble(LONGEST_UNBROKEN);
        least = new double[columns];
        most = new double[columns];
        sum = new double[columns];
    }

    static Widths of(Body body, ToDoubleFunction<String> plain, ToDoubleFunction<String> bold, double padding)
            throws IOException {
        Widths widths = new Widths(body.columns().size(), plain, bold, padding);
        for (int i = 0; i < body.columns().size(); i++) {
            widths.fitText(i, body.columns().get(i).heading(), bold);
        }
        body.tell(widths);
        widths.fitLabels(body.labelSpan());
        return widths;
    }

    @Override
    public void heading(int level, String text) {
        // It spans the table, so it asks nothing of a column.
    }

    @Override
    public void row(List<Cell> cells) {
        fit(cells, plain);
        rows++;
    }

    @Override
    public void total(int level, String text, List<Cell> cells) {
        fit(cells, bold);
        label = Math.max(label, Math.min(longestWord, bold.applyAsDouble(text)));
    }

    private void fit(List<Cell> cells, ToDoubleFunction<String> font) {
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (cell.value() instanceof String) {
                fitText(i, cell.text(), font);
            } else {
                least[i] = Math.max(least[i], Math.min(longestUnbroken, font.applyAsDouble(cell.text())));
                most[i] = Math.max(most[i], least[i]);
            }
        }
    }

    private void fitText(int column, String text, ToDoubleFunction<String> font) {
        double width = text.lines().mapToDouble(font).max().orElse(0);
        most[column] = Math.max(most[column], width);
        sum[column] += width;
        if (width > least[column] && least[column] < longestWord) {
            double word = SPACE.splitAsStream(text).mapToDouble(font).max().orElse(0);
            least[column] = Math.max(least[column], Math.min(longestWord, word));
        }
    }

    private void fitLabels(int span) {
        double room = Arrays.stream(least, 0, span).sum() + (span - 1) * padding;
        if (label > 0 && label > room) {
            least[0] += label - room;
            most[0] = Math.max(most[0], least[0]);
        }
    }

    /** Returns a column's width with nothing wrapped. */
    double most(int column) {
        return most[column] + padding;
    }

    /** Returns the table's width with no word, number or date broken. */
    double least() {
        return Arrays.stream(least).sum() + least.length * padding;
    }

    /** Returns the table's width at which short text is whole and long text makes readable lines. */
    double comfortable() {
        return IntStream.range(0, least.length).mapToDouble(this::comfortable).sum();
    }

    private double comfortable(int column) {
        double usual = most[column] <= 1.5 * longestWord ? most[column] : 1.5 * sum[column] / (rows + 1);
        return Math.max(least[column], Math.min(Math.min(usual, most[column]), 2 * longestWord)) + padding;
    }

    /** Returns widths that add up to a total of at least {@link #least()}. */
    double[] share(double total) {
        double[] widths = Arrays.stream(least).map(width -> width + padding).toArray();
        grow(widths, total, this::comfortable);
        grow(widths, total, this::most);
        grow(widths, total, column -> widths[column] + total);
        return widths;
    }

    /** Gives each column an equal part of what is spare, up to its wish, so that the short ones are whole first. */
    private static void grow(double[] widths, double total, IntToDoubleFunction wish) {
        double[] wanted = IntStream.range(0, widths.length)
                .mapToDouble(column -> wish.applyAsDouble(column) - widths[column])
                .toArray();
        double spare = total - Arrays.stream(widths).sum();
        int waiting = widths.length;
        for (int column : IntStream.range(0, widths.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> wanted[i]))
                .toList()) {
            double given = Math.max(0, Math.min(wanted[column], spare / waiting--));
            widths[column] += given;
            spare -= given;
        }
    }
}
