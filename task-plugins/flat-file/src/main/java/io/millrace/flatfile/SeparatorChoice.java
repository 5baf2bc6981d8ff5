package io.millrace.flatfile;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tries the usual separators on the head of a file, unless the settings or the file state one. */
final class SeparatorChoice {
    private static final List<String> USUAL = List.of(",", ";", "\t", "|");
    /** Such as ||, ~|~ or ^: marks that names seldom hold. */
    private static final Pattern UNUSUAL = Pattern.compile("[~^*#@!|:$%&<>=+¦§]{2,5}|[~^¦§\\x01\\x1F]");

    private static final int MOST_UNUSUAL = 4;
    private static final Comparator<Trial> FIT =
            Comparator.comparingInt(Trial::matches).thenComparingInt(Trial::agreeingRows);

    private final FlatFileSource.Settings settings;
    private final FileHead head;
    private final Set<String> declaredKeys = new HashSet<>();

    SeparatorChoice(FlatFileSource.Settings settings, FileHead head) {
        this.settings = settings;
        this.head = head;
        for (FileColumn column : settings.columns()) {
            declaredKeys.add(HeaderNames.key(column.name()));
        }
    }

    Trial choose(Faults faults) {
        String stated = settings.separator().isEmpty() ? head.statedSeparator() : settings.separator();
        if (!stated.isEmpty()) {
            return attempt(stated);
        }
        return settings.header() ? byHeader(faults) : byRows(faults);
    }

    private Trial byHeader(Faults faults) {
        Trial best = null;
        Trial rival = null;
        for (String separator : candidates()) {
            Trial trial = attempt(separator);
            if (trial.width() < 2) {
                continue;
            }
            if (trial.matches() == settings.columns().size() && trial.matches() > 1) {
                return trial;
            }
            int lead = best == null ? 1 : FIT.compare(trial, best);
            if (lead > 0) {
                best = trial;
                rival = null;
            } else if (lead == 0 && best != null && !best.dialect().separator().contains(separator)) {
                rival = trial;
            }
        }
        Trial wholeLines = attempt("");
        if (best == null || wholeLines.matches() > best.matches()) {
            return wholeLines;
        }
        if (rival != null) {
            throw tie(best, rival, faults);
        }
        return best;
    }

    private static MillraceException tie(Trial one, Trial other, Faults faults) {
        return faults.at(
                one.firstRow().line(),
                "The rows split as well at " + Wording.quote(one.dialect().separator()) + " as at "
                        + Wording.quote(other.dialect().separator()) + ". Set \"separator\" to the right one.");
    }

    /** A list with one declared column is read as whole lines, so that a stray comma stays in its value. */
    private Trial byRows(Faults faults) {
        int declared = settings.columns().size();
        if (declared == 1) {
            return attempt("");
        }
        Trial best = null;
        Trial rival = null;
        for (String separator : candidates()) {
            Trial trial = attempt(separator);
            if (!fits(trial, declared)
                    || (best != null && best.dialect().separator().contains(separator))) {
                continue;
            }
            if (best == null || trial.agreeingRows() > best.agreeingRows()) {
                best = trial;
                rival = null;
            } else if (trial.agreeingRows() == best.agreeingRows()) {
                rival = trial;
            }
        }
        if (best != null && rival != null) {
            throw tie(best, rival, faults);
        }
        return best != null ? best : attempt(declared == 0 ? "" : ",");
    }

    private static boolean fits(Trial trial, int declared) {
        if (trial.width() < 2) {
            return false;
        }
        return declared == 0
                ? 2 * trial.agreeingRows() > trial.filledRows(0).size()
                : trial.width() >= declared && trial.firstRow().usedWidth() <= declared;
    }

    private List<String> candidates() {
        List<String> unusual = UNUSUAL.matcher(head.opening())
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(MOST_UNUSUAL)
                .toList();
        return Stream.concat(unusual.stream(), USUAL.stream())
                .filter(separator -> settings.quote().isEmpty() || !separator.contains(settings.quote()))
                .filter(separator -> USUAL.contains(separator) || splitsCleanly(separator))
                .toList();
    }

    /** In a|b||d the bars are no pair, and in a,b^2 the caret is no separator. */
    private boolean splitsCleanly(String separator) {
        Trial trial = attempt(separator);
        String marks = separator + String.join("", USUAL);
        return trial.width() > 1
                && trial.firstRow().filledCells() > 1
                && 2 * trial.agreeingRows() > trial.filledRows(trial.first()).size()
                && String.join("", trial.firstRow().cells()).chars().noneMatch(next -> marks.indexOf(next) >= 0);
    }

    private Trial attempt(String separator) {
        Dialect dialect = Dialect.of(separator, settings.quote(), settings.trim());
        List<SampleRow> rows = head.rows(dialect);
        return settings.header() ? Trial.withHeader(dialect, rows, declaredKeys) : Trial.withoutHeader(dialect, rows);
    }
}
