package io.millrace.report.table;

import io.millrace.api.Events;
import io.millrace.api.Wording;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** The characters that a PDF's fonts lack. Each is shown as its code, and a warning names them. */
public final class MissingCharacters {
    private static final int MOST_NAMED = 8;

    private final Set<Integer> found = new LinkedHashSet<>();

    /** Returns text in which every character is one that can be drawn. */
    public String spellOut(String text, IntPredicate canDraw) {
        if (text.codePoints().allMatch(canDraw)) {
            return text;
        }
        StringBuilder drawn = new StringBuilder();
        text.codePoints().forEach(character -> {
            if (canDraw.test(character)) {
                drawn.appendCodePoint(character);
            } else {
                found.add(character);
                drawn.append(Values.spell(character));
            }
        });
        return drawn.toString();
    }

    /** Fires one warning, which ends in the advice, if any character was spelt out. */
    public void warn(Events events, String advice) {
        if (!found.isEmpty()) {
            events.warning("The PDF's fonts lack " + Wording.count(found.size(), "character")
                    + ", shown there by code: "
                    + found.stream()
                            .limit(MOST_NAMED)
                            .map(character -> Character.toString(character) + " as " + Values.spell(character))
                            .collect(Collectors.joining(", "))
                    + (found.size() > MOST_NAMED ? " and others. " : ". ") + advice);
        }
    }
}
