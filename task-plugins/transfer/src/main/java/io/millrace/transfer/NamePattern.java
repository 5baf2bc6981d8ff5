package io.millrace.transfer;

import java.util.Arrays;

/** One file's name, or names with {@code *} and {@code ?}, which match in any letter case and, as in a shell, no hidden file. */
record NamePattern(String text) {
    boolean hasWildcards() {
        return text.contains("*") || text.contains("?");
    }

    /** Goes back only to the last star, so that no name from a server can make it slow. */
    boolean matches(String name) {
        if (name.startsWith(".") && !text.startsWith(".")) {
            return false;
        }
        int[] wanted = text.codePoints().map(Character::toLowerCase).toArray();
        int[] given = name.codePoints().map(Character::toLowerCase).toArray();
        int next = 0;
        int star = -1;
        int afterStar = 0;
        for (int at = 0; at < given.length; ) {
            if (next < wanted.length && wanted[next] == '*') {
                star = next++;
                afterStar = at;
            } else if (next < wanted.length && (wanted[next] == '?' || wanted[next] == given[at])) {
                next++;
                at++;
            } else if (star >= 0) {
                next = star + 1;
                at = ++afterStar;
            } else {
                return false;
            }
        }
        return Arrays.stream(wanted, next, wanted.length).allMatch(rest -> rest == '*');
    }
}
