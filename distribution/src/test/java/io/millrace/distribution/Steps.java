package io.millrace.distribution;

import static io.millrace.distribution.Packages.after;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** More pieces for {@link Packages}. A path that starts with "=" is an expression. */
final class Steps {
    /** Fails until there is a file named up, and changes nothing. */
    static final String CHECK = "`Check`: {`type`: `data-flow`, `components`: {" + read("up")
            + ", `Drop`: {`type`: `discard`, `from`: `Read`}}}";

    private Steps() {}

    private static String withPath(String type, String settings, String path) {
        return "{`type`: `" + type + "`, `settings`: {" + settings
                + (path.startsWith("=") ? "}, `expressions`: {`path`: `" + path.substring(1) : ", `path`: `" + path)
                + "`}}";
    }

    static String read(String path) {
        return "`Read`: " + withPath("flat-file-source", "`columns`: [{`name`: `id`, `type`: `int`}]", path);
    }

    static String load(String path) {
        return Packages.flow("Load", "", read(path), Packages.toTable("A", "append"));
    }

    static String files(String name, String operation, String path) {
        return "`" + name + "`: " + withPath("file-system", "`operation`: `" + operation + "`", path);
    }

    static String files(String name, String operation, String path, String destination) {
        return "`" + name + "`: "
                + withPath(
                        "file-system",
                        "`operation`: `" + operation + "`, `destination`: `" + destination + "`, `overwrite`: true",
                        path);
    }

    /** The command gets the file of the pass as $0. */
    static String program(String name, String command) {
        return "`" + name
                + "`: {`type`: `execute-process`, `settings`: {`program`: `sh`, `arguments`: [{`text`: `-c`}, {`text`: `"
                + command.replace("$0", "\\`$0\\`") + "`}, {`expression`: `@File`}]}}";
    }

    static String onFailureOf(String failed, String task) {
        return task.substring(0, task.length() - 1) + ", `after`: [{`task`: `" + failed + "`, `on`: `failure`}]}";
    }

    /** Returns tasks that run one after another. */
    static String chain(String... tasks) {
        return IntStream.range(0, tasks.length)
                .mapToObj(i -> i == 0 ? tasks[i] : after(tasks[i - 1].split("`", -1)[1], tasks[i]))
                .collect(Collectors.joining(", "));
    }

    /** Returns a loop over the folder named in that goes on after a failed pass. */
    static String each(String... tasks) {
        return "`Each`: {`type`: `foreach-file`, `options`: {`continueOnFailure`: true}, `settings`: {`folder`: `in`, `pattern`: `*.csv`,"
                + " `variable`: `File`}, " + Packages.tasks(tasks) + "}";
    }
}
