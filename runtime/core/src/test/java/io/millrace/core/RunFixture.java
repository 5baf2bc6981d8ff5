package io.millrace.core;

import static io.millrace.core.Fakes.await;

import io.millrace.api.connection.ConnectionInfo;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.setting.Assignment;
import io.millrace.api.setting.Expression;
import io.millrace.api.setting.Secret;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** The words in which tests of control flow write their packages, and a list of what the tasks have seen. */
public abstract class RunFixture {
    protected static final String COUNTERS = "'variables': {'i': {'type': 'int'}, 'n': {'type': 'int'}, 'item': {}}";

    @AutoClose
    protected final TestPackages packages;

    protected final List<String> seen = new CopyOnWriteArrayList<>();
    protected final CountDownLatch started = new CountDownLatch(1);

    protected RunFixture(Class<?>... morePlugins) {
        packages = new TestPackages(Stream.concat(Stream.of(Each.class, Line.class), Stream.of(morePlugins))
                .toArray(Class<?>[]::new));
    }

    /** Returns a package named P. */
    protected static String root(String... members) {
        return "{'format': 1, 'name': 'P', " + String.join(",\n", members) + "}";
    }

    protected static String tasks(String... tasks) {
        return "'tasks': {" + String.join(",\n", tasks) + "}";
    }

    protected static String options(String options) {
        return "'options': {" + options + "}";
    }

    protected static String handlers(String... handlers) {
        return "'handlers': {" + String.join(",\n", handlers) + "}";
    }

    protected static String on(String event, String then, String... tasks) {
        return "'" + event + "': {'then': '" + then + "', " + tasks(tasks) + "}";
    }

    protected static String with(String step, String... members) {
        return step.substring(0, step.length() - 1) + ", " + String.join(", ", members) + "}";
    }

    protected static String after(String constraints, String step) {
        return with(
                step.replaceFirst("^([^{]*\\{'type': 'task', )'after': \\[],", "$1"), "'after': [" + constraints + "]");
    }

    protected static String sequence(String name, String... members) {
        return with("'" + name + "': {'type': 'sequence'}", members);
    }

    /** Counts the variable i up from 0. */
    protected static String forLoop(int passes, String... members) {
        return with(
                "'Loop': {'type': 'for-loop', 'settings': {'init': '@i = 0', 'test': '@i < " + passes
                        + "', 'assign': '@i = @i + 1'}}",
                members);
    }

    /** Puts each letter into the variable item. */
    protected static String foreach(String letters, String... members) {
        return with("'Each': {'type': 'each', 'settings': {'key': '" + letters + "'}}", members);
    }

    protected static String call(String name, String file, String... settings) {
        return "'" + name + "': {'type': 'execute-package', 'settings': {'path': '" + file + "'"
                + Stream.of(settings).map(setting -> ", " + setting).collect(Collectors.joining()) + "}}";
    }

    protected String task(String name, Fakes.Work work) {
        return packages.task(name, "", work);
    }

    protected String notes(String name) {
        return task(name, context -> seen.add(name));
    }

    protected String reads(String name, String... expressions) {
        return task(
                name,
                context -> seen.add(Stream.of(expressions)
                        .map(text -> valueOf(context, text))
                        .collect(Collectors.joining(" "))));
    }

    protected static String valueOf(TaskContext context, String expression) {
        return String.valueOf(
                context.variables().evaluate(new Expression(expression)).object());
    }

    protected String sets(String name, String assignment) {
        return task(name, context -> context.variables().assign(new Assignment(assignment)));
    }

    protected String fails(String name) {
        return task(name, context -> context.events().error(7, name + " broke."));
    }

    protected String waitsForStop(String name) {
        return task(name, context -> {
            started.countDown();
            await(new CountDownLatch(1));
        });
    }

    protected TestPackages.Run run(String... members) {
        return packages.run(root(members));
    }

    @TaskInfo(id = "each", name = "Each Letter", description = "")
    public static final class Each implements Enumerator<Fakes.Key> {
        @Override
        public List<Pass> list(Fakes.Key settings, TaskContext context) {
            return settings.key()
                    .chars()
                    .mapToObj(Character::toString)
                    .map(letter -> new Pass(letter, Map.of("item", letter)))
                    .toList();
        }
    }

    /** A connection that tells what it was opened with, and whether it has been closed. */
    @ConnectionInfo(id = "line", name = "Line", description = "", provides = Line.Open.class)
    public static final class Line implements ConnectionManager<Line.Settings> {
        public record Settings(
                @Setting(label = "Host") String host,
                @Setting(label = "Port") int port,

                @Setting(label = "Password", optional = true)
                Secret password) {}

        public record Open(Settings settings, CompletableFuture<Boolean> closed) implements AutoCloseable {
            @Override
            public void close() {
                closed.complete(true);
            }
        }

        @Override
        public Open open(Settings settings) {
            return new Open(settings, new CompletableFuture<>());
        }

        @Override
        public String test(Settings settings) {
            return "Logged in with " + settings.password().reveal();
        }
    }
}
