package io.millrace.designer.window;

import io.millrace.core.store.PackageFile;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.UnsavedWork;
import io.millrace.designer.workspace.UnsavedWork.Leftover;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;

/** Offers back the unsaved work of a designer that died, each package in a tab of its own. */
record Leftovers(OpenPackages packages, PackageFiles files, Banners banners) {
    private static final String TOPIC = "recovery";

    void offer() {
        UnsavedWork store = new UnsavedWork(packages.front().workspace().home());
        Background.once(
                () -> store.findLeftovers(why -> SwingUtilities.invokeLater(() -> notice(why))),
                this::offer,
                this::notice);
    }

    private void offer(List<Leftover> found) {
        String overtaken = namesOf(found.stream().filter(Leftover::overtaken).toList());
        String caveat = overtaken.isEmpty()
                ? ""
                : " The file of " + overtaken
                        + " has changed since: after Restore, use File > Compare with Saved before you save.";
        banners.show(
                TOPIC,
                found.isEmpty()
                        ? ""
                        : "Millrace ended before the changes to " + namesOf(found) + " were saved." + caveat,
                Widgets.button("Restore", () -> restore(found)),
                Widgets.button("Discard", () -> {
                    banners.dismiss(TOPIC);
                    inBackground(() -> found.forEach(Leftover::discard));
                }));
    }

    private static String namesOf(List<Leftover> found) {
        return found.stream().map(work -> work.definition().name()).collect(Collectors.joining(", "));
    }

    private void restore(List<Leftover> left) {
        offer(List.of());
        if (left.isEmpty()) {
            return;
        }
        Leftover work = left.get(0);
        Consumer<Optional<PackageFile>> open = origin -> {
            // The offer stands, should the user keep what is open in the file's tab.
            offer(left);
            OpenPackage tab = work.origin().flatMap(packages::holding).orElseGet(packages::showBlank);
            files.whenReleased(tab, packages.all(), () -> {
                tab.workspace().restore(origin.orElse(null), work.definition());
                Runnable putAside = tab.recovery().puttingAside();
                inBackground(() -> {
                    putAside.run();
                    work.discard();
                });
                restore(left.subList(1, left.size()));
            });
        };
        Background.once(
                () -> work.origin().filter(Files::exists).map(PackageFile::read),
                open,
                unreadable -> open.accept(Optional.empty()));
    }

    private void inBackground(Runnable work) {
        Background.once(Executors.callable(work, true), done -> {}, this::notice);
    }

    private void notice(String message) {
        packages.front().workspace().notice(message);
    }
}
