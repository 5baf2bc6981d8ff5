package io.millrace.designer.welcome;

import io.millrace.api.MillraceException;
import io.millrace.core.home.Home;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.staging.StagingArea;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the example packages for the welcome screen. Examples write files beside themselves, so those of a read-only
 * installation are opened as copies. Call it off the event thread.
 */
public record Examples(Home home) {
    /** Returns the folder from which to open them. */
    public Path folder() {
        return Files.isDirectory(home.examples()) && !Files.isWritable(home.examples()) ? copy() : home.examples();
    }

    /** Copies missing examples to the user's folder and returns it. Only JARs are overwritten, so edits survive. */
    Path copy() {
        Path copy = home.state().resolve("examples");
        try (Stream<Path> all = Files.walk(home.examples())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path inside = home.examples().relativize(file);
                Path target = copy.resolve(inside);
                boolean isCode = file.toString().endsWith(".jar");
                if (!Files.exists(target) || (isCode && Files.mismatch(file, target) >= 0)) {
                    // Not Files.copy, which would keep them read-only.
                    StagingArea.replace(target, Files.readAllBytes(file));
                }
                if (isCode) {
                    home.trust(copy.resolve(inside.getName(0)));
                }
            }
            return copy;
        } catch (IOException e) {
            throw MillraceException.cannot("copy the examples to", copy, e);
        }
    }

    /** Lists the packages under the headings of their groups, by their paths from the folder. */
    List<PackageLinkList.Row> list() {
        Map<ExampleGroup, List<PackageLink>> groups = packages().stream()
                .collect(
                        Collectors.groupingBy(link -> ExampleGroup.of(link.file()), TreeMap::new, Collectors.toList()));
        List<PackageLinkList.Row> rows = new ArrayList<>();
        groups.forEach((group, links) -> {
            rows.add(new PackageLinkList.Heading(group.title()));
            links.stream()
                    .sorted(Comparator.comparing(link -> group.placeOf(link.file())))
                    .forEach(rows::add);
        });
        return rows;
    }

    private List<PackageLink> packages() {
        if (!Files.isDirectory(home.examples())) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(home.examples(), 2)) {
            return all.filter(file -> file.toString().endsWith(".json"))
                    .filter(file -> !file.endsWith(Project.FILE_NAME) && !TestFile.isTestFile(file))
                    .sorted()
                    .flatMap(file -> describe(file).stream())
                    .toList();
        } catch (IOException e) {
            throw MillraceException.cannot("list", home.examples(), e);
        }
    }

    /** Returns nothing for a JSON file that is not a package, such as data. */
    private Optional<PackageLink> describe(Path file) {
        try {
            Step root = PackageFile.read(file).definition().root();
            return Optional.of(new PackageLink(
                            root.name(), root.description(), home.examples().relativize(file)))
                    .filter(link -> !root.children().isEmpty());
        } catch (MillraceException notAPackage) {
            return Optional.empty();
        }
    }
}
