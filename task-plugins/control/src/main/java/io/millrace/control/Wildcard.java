package io.millrace.control;

import io.millrace.api.Problems;
import java.util.Arrays;

/** A pattern for file names in any letter case, where {@code *} is any text and {@code ?} one character. */
final class Wildcard {
    private final int[] pattern;

    Wildcard(String text) {
        // On Windows *.* means every file, with or without a dot.
        pattern = folded(text.equals("*.*") ? "*" : text);
    }

    static void validate(String text, String setting, Problems problems) {
        if (text.contains("/") || text.contains("\\")) {
            problems.error(setting, "This matches names only, such as *.csv. Put the rest of the path in Folder.");
        }
    }

    /** Only the latest star is ever tried again, so no pattern takes long. */
    boolean matches(String fileName) {
        int[] name = folded(fileName);
        int inPattern = 0;
        int inName = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inName < name.length) {
            int wanted = inPattern < pattern.length ? pattern[inPattern] : -1;
            if (wanted == '*') {
                afterStar = ++inPattern;
                starEnd = inName;
            } else if (wanted == '?' || wanted == name[inName]) {
                inPattern++;
                inName++;
            } else if (afterStar >= 0) {
                inPattern = afterStar;
                inName = ++starEnd;
            } else {
                return false;
            }
        }
        return Arrays.stream(pattern, inPattern, pattern.length).allMatch(rest -> rest == '*');
    }

    private static int[] folded(String text) {
        return text.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
    }
}
