package io.millrace.csharp.session;

import io.millrace.api.MillraceException;
import io.millrace.api.UnknownOutcomeException;
import io.millrace.csharp.compile.Compilation;
import io.millrace.csharp.compile.SourceText;
import io.millrace.csharp.process.Message;
import io.millrace.csharp.process.MessageWriter;
import io.millrace.csharp.process.ScriptProcess;
import io.millrace.csharp.settings.CSharpSettings;
import io.millrace.toolkit.effect.UntrackedEffect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One run of a script. The script sends requests, and the session answers those that every script can make. One thread
 * at a time may use it.
 */
public final class ScriptSession implements AutoCloseable {
    /** The kind of the last message of a script that has succeeded. */
    public static final String DONE = "done";

    private static final Pattern READS_ENVIRONMENT = Pattern.compile("\\b(?:Get|Expand)EnvironmentVariables?\\b");

    /** The side effects that the host cannot report as they happen. */
    private static final List<UntrackedEffect> UNTRACKED_EFFECTS = List.of(
            new UntrackedEffect(
                    "\\.\\s*(?:Upload(?:String|Data|Values|File)\\w*|\\w*GetRequestStream\\w*|(?:Post|Patch|Send)Async)\\s*\\(",
                    "sent a request"),
            new UntrackedEffect("\\.\\s*SendMailAsync\\s*\\(", "sent a mail"),
            new UntrackedEffect("\\bProcess\\s*\\.\\s*Start\\b|StartInfo\\b", "started a program"));

    private final Compilation script;
    private final ScriptProcess process;
    private final ScriptServices services;
    private final VariableRequests variables;
    private final ConnectionRequests connections;

    private ScriptSession(Compilation script, ScriptProcess process, CSharpSettings settings, ScriptServices services) {
        this.script = script;
        this.process = process;
        this.services = services;
        this.variables = new VariableRequests(settings, services);
        this.connections = new ConnectionRequests(settings, services, process::send);
    }

    /** Starts the process of a script that has compiled. Program.cs reads the first message. */
    public static ScriptSession start(
            Compilation script, String entryPoint, CSharpSettings settings, ScriptServices services) {
        SourceText source = new SourceText(script.files());
        MessageWriter start = new MessageWriter("start")
                .writeText(entryPoint)
                .writeText(settings.locale())
                .writeBoolean(source.searchesBackslashes())
                .writeTexts(settings.pathMappings().stream()
                        .map(CSharpSettings.PathMapping::windows)
                        .toList())
                .writeTexts(settings.pathMappings().stream()
                        .map(mapping -> mapping.local().path().toString())
                        .toList());
        ScriptProcess process = ScriptProcess.start(
                script, services.location().packageFolder(), namedEnvironment(source), services.cancellation());
        try {
            UNTRACKED_EFFECTS.stream()
                    .filter(effect -> !source.find(effect.code()).isEmpty())
                    .forEach(effect -> services.effects().assume(effect.action()));
            process.send(start);
        } catch (RuntimeException e) {
            process.close();
            throw e;
        }
        return new ScriptSession(script, process, settings, services);
    }

    /** Returns the environment variables that the script names in its literals, in any letter case as on Windows. */
    private static Map<String, String> namedEnvironment(SourceText source) {
        Map<String, String> named = new HashMap<>();
        if (!source.find(READS_ENVIRONMENT).isEmpty()) {
            for (SourceText.Match literal : source.literals()) {
                for (String name : List.of(literal.text().split("%", -1))) {
                    System.getenv().forEach((key, value) -> {
                        if (key.equals(name) || (key.equalsIgnoreCase(name) && System.getenv(name) == null)) {
                            named.put(name, value);
                        }
                    });
                }
            }
        }
        return named;
    }

    /**
     * Answers the script's requests until it sends {@link #DONE} or a kind that only the caller knows. Throws if the
     * script fails, with its line.
     */
    public Message next() {
        while (true) {
            Message message = process.receive();
            switch (message.kind()) {
                case "event" -> reply(() -> fire(message));
                case "variables" -> reply(variables::list);
                case "exists" -> reply(() -> variables.exists(message));
                case "get" -> reply(() -> variables.get(message));
                case "set" -> reply(() -> variables.set(message));
                case "connections" -> reply(connections::list);
                case "connection" -> reply(() -> connections.describe(message));
                case "sql" -> reply(() -> connections.execute(message));
                case "own-sql" -> reply(() -> connections.trackOwnStatement(message));
                case "table" -> reply(() -> connections.describeTable(message));
                case "transaction" -> reply(() -> connections.controlTransaction(message));
                case "before-effect" -> acknowledge(services.effects()::before, message);
                case "after-effect" -> acknowledge(services.effects()::possiblyDone, message);
                case "failed" -> throw failure(message);
                case DONE -> {
                    process.awaitExit();
                    connections.rollBackUnfinished();
                    return message;
                }
                default -> {
                    return message;
                }
            }
        }
    }

    /** Sends the reply to the request that {@link #next} has returned. */
    public void send(MessageWriter reply) {
        process.send(reply);
    }

    private void reply(Supplier<MessageWriter> answer) {
        MessageWriter reply;
        try {
            reply = answer.get();
        } catch (UnknownOutcomeException e) {
            throw e;
        } catch (MillraceException e) {
            reply = MessageWriter.error(e.getMessage());
        }
        services.cancellation().throwIfCancelled();
        process.send(reply);
    }

    private void acknowledge(Consumer<String> recorder, Message effect) {
        reply(() -> {
            recorder.accept(effect.readText());
            return MessageWriter.ok();
        });
    }

    private MessageWriter fire(Message event) {
        String kind = event.readText();
        int number = event.readInt();
        String text = event.readText();
        switch (kind) {
            case "warning" -> services.events().warning(text);
            case "error" -> services.events().error(number, text);
            case "progress" -> services.events().progress(Math.max(0, Math.min(100, number)), text);
            default -> services.events().information(text);
        }
        return MessageWriter.ok();
    }

    private MillraceException failure(Message failed) {
        String text = failed.readText();
        int file = failed.readInt();
        int line = failed.readInt();
        process.awaitExit();
        return new MillraceException(
                line > 0 && file < script.files().size() ? script.describe(file, line) + ": " + text : text);
    }

    /** Kills the script if it still runs, and rolls back the transactions that it began. */
    @Override
    public void close() {
        process.close();
        connections.rollBackUnfinished();
    }
}
