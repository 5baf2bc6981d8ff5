package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The first line of a checkpoint.
 *
 * @param started when the run first started, however often it has been resumed
 * @param parameters the value of each that is not sensitive, by full name
 */
record Heading(String packageFile, Instant started, int resumes, Map<String, String> parameters) {
    private static final int FORMAT = 1;

    Json write() {
        Map<String, Json> values = new TreeMap<>();
        parameters.forEach((name, value) -> values.put(name, new Json.Text(value)));
        return Json.Members.EMPTY
                .with("format", Json.Numeric.of(FORMAT))
                .with("package", new Json.Text(packageFile))
                .with("started", Json.Numeric.of(started.toEpochMilli()))
                .with("resumes", Json.Numeric.of(resumes))
                .with("parameters", new Json.Members(values));
    }

    static Heading read(Json json) {
        String format = field(json, "format").asText();
        if (Integer.parseInt(format) > FORMAT) {
            throw new MillraceException("It has format " + format + ", which a newer Millrace wrote.");
        }
        Map<String, String> parameters = new TreeMap<>();
        ((Json.Members) field(json, "parameters"))
                .values()
                .forEach((name, value) -> parameters.put(name, value.asText()));
        return new Heading(
                field(json, "package").asText(),
                Instant.ofEpochMilli(Long.parseLong(field(json, "started").asText())),
                Integer.parseInt(field(json, "resumes").asText()),
                parameters);
    }

    private static Json field(Json json, String key) {
        return Objects.requireNonNull(((Json.Members) json).get(key));
    }
}
