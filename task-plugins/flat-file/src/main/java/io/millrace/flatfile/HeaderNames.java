package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns the cells of a header into column names, and finds declared columns among them. */
final class HeaderNames {
    private HeaderNames() {}

    static String byPosition(int field) {
        return "Column" + field;
    }

    /** Names a blank cell by its position, and numbers a repeat: weight, weight_2. */
    static List<String> of(List<String> cells) {
        List<String> names = new ArrayList<>();
        Set<String> taken = new HashSet<>(cells);
        Map<String, Integer> repeats = new HashMap<>();
        for (String cell : cells) {
            String base = cell.isEmpty() ? byPosition(names.size()) : cell;
            int number = repeats.getOrDefault(base, 0) + 1;
            String name = base;
            if (cell.isEmpty() ? !taken.add(name) : number > 1) {
                number = Math.max(number, 2);
                while (!taken.add(base + "_" + number)) {
                    number++;
                }
                name = base + "_" + number;
            }
            if (!cell.isEmpty()) {
                repeats.put(base, number);
            }
            names.add(name);
        }
        return names;
    }

    /** Returns what is left of a name without its case, its padding and the way its accents are stored. */
    static String key(String name) {
        String composed = name.getBytes(UTF_8).length == name.length()
                ? name
                : Normalizer.normalize(name, Normalizer.Form.NFC).replace('\u00A0', ' ');
        return composed.strip().toLowerCase(Locale.ROOT);
    }

    /** Returns each column's position among the names, or -1. Exact names go first, so that "a" and "A" stay apart. */
    static List<Integer> locate(List<FileColumn> columns, List<String> names) {
        Map<String, Integer> unclaimed = new LinkedHashMap<>();
        for (String name : names) {
            unclaimed.put(name, unclaimed.size());
        }
        List<Integer> fields = new ArrayList<>();
        for (FileColumn column : columns) {
            fields.add(Objects.requireNonNullElse(unclaimed.remove(column.name()), -1));
        }
        Map<String, Integer> byKey = new HashMap<>();
        for (Map.Entry<String, Integer> name : unclaimed.entrySet()) {
            byKey.putIfAbsent(key(name.getKey()), name.getValue());
        }
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i) < 0) {
                fields.set(
                        i,
                        Objects.requireNonNullElse(
                                byKey.remove(key(columns.get(i).name())), -1));
            }
        }
        return fields;
    }
}
