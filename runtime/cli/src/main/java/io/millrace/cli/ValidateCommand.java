package io.millrace.cli;

import io.millrace.api.MillraceException;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.Project;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginFolders;
import io.millrace.core.store.InvalidFileException;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.TestFile;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.Validation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Lists every problem of some packages, without running them.")
final class ValidateCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Map<PluginFolders, PluginCatalog> catalogs = new HashMap<>();

    /** A problem of a project comes up with each of its packages, and is printed once. */
    private final Set<String> printed = new HashSet<>();

    @Parameters(arity = "1..*", paramLabel = "PACKAGE", description = "The packages' JSON files.")
    private List<Path> packageFiles = new ArrayList<>();

    @Option(
            names = "--env",
            paramLabel = "NAME",
            description = "Checks with the values of one of the project's environments.")
    private String environment = "";

    ValidateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        boolean allValid = true;
        for (Path file : packageFiles) {
            // So that "validate *.json" works in a project, whose own file is checked with each package.
            allValid &= ((file.endsWith(Project.FILE_NAME) || TestFile.isOne(file)) && packageFiles.size() > 1)
                    || validate(file);
        }
        return allValid ? ExitStatus.SUCCESS : ExitStatus.INVALID;
    }

    private boolean validate(Path path) {
        try {
            PackageFile file = PackageFile.read(path);
            PluginCatalog catalog = catalogs.computeIfAbsent(
                    terminal.home().foldersToOpen(file.projectFolder()), terminal::loadPlugins);
            Validation validation = PackageValidator.validate(
                    file.definition().inEnvironment(environment), new StepConfigurer(catalog, file.folder()));
            validation.problems().forEach(problem -> print(file.describe(problem)));
            if (validation.errors().isEmpty()) {
                print(path + " is valid.");
                return true;
            }
        } catch (InvalidFileException e) {
            e.lines().forEach(this::print);
        } catch (MillraceException e) {
            print("error: " + e.getMessage());
        }
        return false;
    }

    private void print(String line) {
        if (printed.add(line)) {
            terminal.out().println(Terminal.printable(line));
        }
    }
}
