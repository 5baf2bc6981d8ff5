package io.millrace.distribution;

import io.millrace.core.plugin.PluginCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares each figure on the page of limits with the constant that {@code limits.txt} names for its row. */
record ManualLimits(PluginCatalog catalog) implements ManualPage.Check {
    private static final Map<String, Long> BYTES = Map.of("KiB", 1L << 10, "MiB", 1L << 20);
    private static final Map<String, Long> MILLISECONDS = Map.of("s", 1_000L, "h", 3_600_000L, "days", 86_400_000L);

    @Override
    public List<String> faults(ManualPage page) throws IOException, ReflectiveOperationException {
        Map<String, String> places = places();
        List<String> faults = new ArrayList<>();
        for (String row : page.text()
                .lines()
                .filter(line -> line.startsWith("| "))
                .skip(1)
                .toList()) {
            List<String> cells = List.of(row.replace("`", "").split("\\|", -1));
            String what = cells.get(2).strip();
            String figure = cells.get(3).strip();
            String place = places.get(what);
            if (place == null) {
                faults.add("limits.txt names no constant for: " + what);
            } else if (!says(figure, valueAt(place))) {
                faults.add(what + " is " + figure + " on the page, but " + place + " is " + valueAt(place));
            }
        }
        return faults;
    }

    private static Map<String, String> places() throws IOException {
        try (InputStream in = ManualLimits.class.getResourceAsStream("limits.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" = ", 2))
                    .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
        }
    }

    /** A constant counts in the page's unit, or in bytes. */
    private static boolean says(String figure, Object value) {
        long number = Long.parseLong(figure.replaceAll("\\D", ""));
        String unit = figure.substring(figure.lastIndexOf(' ') + 1);
        if (value instanceof Duration duration) {
            return duration.toMillis() == number * MILLISECONDS.getOrDefault(unit, 1L);
        }
        long constant = ((Number) value).longValue();
        return constant == number || constant == number * BYTES.getOrDefault(unit, 1L);
    }

    private Object valueAt(String place) throws ReflectiveOperationException {
        String[] setting = place.split(" ", 2);
        if (setting.length == 2) {
            return Long.valueOf(catalog.find(setting[0])
                    .flatMap(type -> type.settings().find(setting[1]))
                    .orElseThrow()
                    .defaultValue()
                    .asText());
        }
        String name = "io.millrace." + place.substring(0, place.lastIndexOf('.'));
        String module = "io.millrace." + place.substring(0, place.indexOf('.') + 1);
        ClassLoader loader = catalog.types().stream()
                .filter(type -> type.implementation().getName().startsWith(module))
                .map(type -> type.implementation().getClassLoader())
                .findFirst()
                .orElse(ManualLimits.class.getClassLoader());
        Field field = Class.forName(name, true, loader).getDeclaredField(place.substring(place.lastIndexOf('.') + 1));
        field.setAccessible(true);
        return field.get(null);
    }
}
