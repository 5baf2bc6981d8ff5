package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.cli.output.Terminal;
import io.millrace.core.home.Home;
import io.millrace.core.spi.DesignerLauncher;
import io.millrace.core.store.InvalidFileException;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/**
 * The entry point of the {@code millrace} command. It dispatches to the subcommands, or opens the designer if none is
 * given.
 */
@Command(
        name = "millrace",
        description = "Designs and runs ETL packages. With no command, opens the designer.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:success", "1:the package failed", "2:bad usage or an invalid package", "130:cancelled"})
public final class Main implements Callable<Integer> {
    private final Terminal terminal;
    private final CommandLine commandLine;

    @Parameters(arity = "0..1", paramLabel = "PACKAGE", description = "A package or project to open in the designer.")
    private @Nullable Path packageFile;

    @Mixin
    private DebugPortOption debugPort = new DebugPortOption();

    private Main(Terminal terminal, String firstWord) {
        this.terminal = terminal;
        this.commandLine = new CommandLine(this).addSubcommand(new RunCommand(terminal));
        // Reading a command's annotations is slow enough to delay a short run.
        if (!firstWord.equals("run")) {
            commandLine
                    .addSubcommand(new ValidateCommand(terminal))
                    .addSubcommand(
                            new CommandLine(new EvalCommand(terminal)).setUnmatchedOptionsArePositionalParams(true))
                    .addSubcommand(new TestCommand(terminal))
                    .addSubcommand(new PreviewCommand(terminal))
                    .addSubcommand(new CompareCommand(terminal))
                    .addSubcommand(new RenderCommand(terminal))
                    .addSubcommand(new PluginsCommand(terminal))
                    .addSubcommand(new NewPluginCommand(terminal))
                    .addSubcommand(new HistoryCommand(terminal))
                    .addSubcommand(JobsCommand.create(terminal));
        }
        if (!commandLine.getSubcommands().containsKey(firstWord)) {
            commandLine.addSubcommand(new ImportCommand(terminal));
        }
        commandLine
                // An expression or a parameter may start with @, and must not be read as the name of a file of
                // arguments.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, terminal));
        UsageExamples.addTo(commandLine);
        CommandLine.IParameterExceptionHandler usual = commandLine.getParameterExceptionHandler();
        commandLine.setParameterExceptionHandler(
                (failure, arguments) -> usual.handleParseException(withoutValues(failure), arguments));
    }

    public static void main(String[] args) {
        Terminal terminal = new Terminal(
                Home.fromEnvironment(),
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                Boolean.getBoolean("millrace.terminal"));
        // A plugin that prints must not corrupt the stream of events.
        System.setOut(System.err);
        System.exit(execute(terminal, args));
    }

    private static int execute(Terminal terminal, String[] args) {
        RunCommand run = new RunCommand(terminal);
        boolean designer = isPlainDesignerStart(args);
        if (!designer && !run.readPlain(args)) {
            return new Main(terminal, args[0]).commandLine.execute(args);
        }
        try {
            return designer ? openDesigner(terminal, args.length == 0 ? null : Path.of(args[0])) : run.call();
        } catch (RuntimeException failure) {
            return report(failure, terminal);
        }
    }

    /** These lines do without the option parser, which is slow to start. No command's name has a dot. */
    private static boolean isPlainDesignerStart(String[] args) {
        return args.length == 0
                || (args.length == 1
                        && args[0].endsWith(".json")
                        && !args[0].startsWith("-")
                        && new File(args[0]).exists());
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    /** Hides the values of unmatched arguments, which after a misspelt {@code --param} may hold a secret. */
    private static CommandLine.ParameterException withoutValues(CommandLine.ParameterException failure) {
        if (failure instanceof CommandLine.UnmatchedArgumentException leftOver) {
            return new CommandLine.UnmatchedArgumentException(
                    failure.getCommandLine(),
                    leftOver.getUnmatched().stream()
                            .map(word -> word.replaceFirst("(?s)=.*", "=..."))
                            .toList());
        }
        return failure;
    }

    private static int report(Exception failure, Terminal terminal) {
        if (failure instanceof InvalidFileException invalid) {
            invalid.lines().forEach(line -> terminal.err().println(Terminal.printable(line)));
            if (invalid.lines().get(0).matches("(?is).*\\.(dtsx|dtproj|ispac):\\d+:\\d+: .*")) {
                terminal.err()
                        .println("This is an SSIS file. Convert it first with: millrace import FILE --out FOLDER");
            }
            return ExitStatus.INVALID;
        }
        if (failure instanceof MillraceException worded) {
            terminal.err().println("error: " + Terminal.printable(worded.getMessage()));
            return ExitStatus.INVALID;
        }
        terminal.err().println("error: This is a bug in Millrace. Please report it with these lines:");
        failure.printStackTrace(terminal.err());
        return ExitStatus.FAILED;
    }

    @Override
    public Integer call() {
        debugPort.check();
        if (packageFile != null && !Files.exists(packageFile)) {
            String word = packageFile.toString();
            throw new MillraceException("There is no command or file " + Wording.quote(word) + "."
                    + (word.matches("[\\w-]+")
                            ? Wording.suggest(word, commandLine.getSubcommands().keySet())
                            : ""));
        }
        return openDesigner(terminal, packageFile);
    }

    private static int openDesigner(Terminal terminal, @Nullable Path packageFile) {
        ShippedExamples examples = new ShippedExamples(terminal.home());
        ServiceLoader.load(DesignerLauncher.class)
                .findFirst()
                .orElseThrow(() -> new MillraceException("This installation has no designer."))
                .open(examples.homeForEditing(), packageFile == null ? null : examples.forEditing(packageFile));
        return ExitStatus.SUCCESS;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Millrace " + Main.class.getPackage().getImplementationVersion(),
                "Java " + Runtime.version() + " in "
                        + System.getProperty("java.home").replace("%", "%%")
            };
        }
    }
}
