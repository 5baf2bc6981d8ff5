package io.millrace.cli;

import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonWriter;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prints each event as one line of JSON. */
record JsonLinesPrinter(PrintWriter out) implements RunListener {
    @Override
    public void onEvent(RunEvent event) {
        Map<String, Json> line = new LinkedHashMap<>();
        line.put("time", new Json.Text(event.time().toString()));
        line.put("event", new Json.Text(event.kind().label()));
        line.put("package", new Json.Text(event.packageName()));
        line.put("source", new Json.Text(event.sourceName()));
        line.put("message", new Json.Text(event.message()));
        if (event.detail() instanceof RunEvent.Ending ending) {
            line.put("result", new Json.Text(ending.outcome().label()));
            line.put("milliseconds", Json.Numeric.of(ending.duration().toMillis()));
        } else if (event.detail() instanceof RunEvent.Progress progress) {
            if (progress.percent() != RunEvent.Progress.UNKNOWN) {
                line.put("percent", Json.Numeric.of(progress.percent()));
            }
            if (!progress.rows().isEmpty()) {
                line.put(
                        "rows",
                        new Json.Array(progress.rows().stream()
                                .map(JsonLinesPrinter::toJson)
                                .toList()));
            }
        }
        out.println(JsonWriter.inline(new Json.Members(line)));
    }

    private static Json toJson(RunEvent.RowCount count) {
        return Json.Members.EMPTY
                .with("component", new Json.Text(count.component()))
                .with("output", new Json.Text(count.output()))
                .with("rows", Json.Numeric.of(count.rows()));
    }
}
