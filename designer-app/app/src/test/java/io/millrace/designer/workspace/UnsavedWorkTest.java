package io.millrace.designer.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.home.Home;
import io.millrace.core.model.Environment;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsavedWorkTest {
    private static final PackageDefinition WORK = PackageDefinition.empty("Work");

    @TempDir
    private Path folder;

    private final List<String> unreadable = new ArrayList<>();
    private UnsavedWork store;

    @BeforeEach
    void createStore() {
        store = new UnsavedWork(new Home(folder, folder, folder));
    }

    @Test
    void theWorkOfARunningDesignerIsNoLeftover() throws IOException {
        assertThat(store.findLeftovers(unreadable::add)).isEmpty();

        store.keep(WORK, null);

        assertThat(store.findLeftovers(unreadable::add)).isEmpty();
        assertThat(folder.resolve("unsaved")).isNotEmptyDirectory();
        store.drop();
        assertThat(folder.resolve("unsaved")).isEmptyDirectory();
    }

    @Test
    void theWorkOfADeadDesignerIsOfferedWithItsFileUntilDiscarded() throws IOException {
        store.keep(WORK, folder.resolve("work.json"));
        handToAnEarlierProcessWithOurId();

        UnsavedWork.Leftover leftover = store.findLeftovers(unreadable::add).get(0);

        assertThat(leftover.definition()).isEqualTo(WORK);
        assertThat(leftover.origin()).contains(folder.resolve("work.json"));
        leftover.discard();
        assertThat(folder.resolve("unsaved")).isEmptyDirectory();
    }

    @Test
    void workThatNeverHadAFileHasNoOrigin() throws IOException {
        store.keep(WORK, null);
        handToAnEarlierProcessWithOurId();

        assertThat(store.findLeftovers(unreadable::add).get(0).origin()).isEmpty();
    }

    @Test
    void changesToTheProjectAreKeptTooAndStillBelongToItsFolder() throws IOException {
        PackageDefinition work = WORK.withProject(
                Project.empty(folder.resolve("sales"), "Sales").withEnvironments(List.of(Environment.named("prod"))));
        store.keep(work, folder.resolve("sales/work.json"));
        handToAnEarlierProcessWithOurId();

        UnsavedWork.Leftover leftover = store.findLeftovers(unreadable::add).get(0);

        assertThat(leftover.definition()).isEqualTo(work);
        leftover.discard();
        assertThat(folder.resolve("unsaved")).isEmptyDirectory();
    }

    @Test
    void aCopyThatCannotBeReadIsNamedAndHidesNoOther() throws IOException {
        store.keep(WORK, null);
        handToAnEarlierProcessWithOurId();
        Path damaged = Files.writeString(folder.resolve("unsaved/1-1-1.json"), "{");

        assertThat(store.findLeftovers(unreadable::add))
                .extracting(UnsavedWork.Leftover::definition)
                .containsExactly(WORK);
        assertThat(unreadable).singleElement().asString().contains(damaged.toString());
        assertThat(damaged).exists();
    }

    @Test
    void workIsOvertakenOnceItsFileIsWrittenAfterIt() throws IOException {
        Path file = Files.writeString(folder.resolve("work.json"), "{}");
        store.keep(WORK, file);
        handToAnEarlierProcessWithOurId();
        assertThat(store.findLeftovers(unreadable::add).get(0).overtaken()).isFalse();

        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(60)));

        assertThat(store.findLeftovers(unreadable::add).get(0).overtaken()).isTrue();
    }

    private void handToAnEarlierProcessWithOurId() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("unsaved"))) {
            for (Path file : files.toList()) {
                Files.move(
                        file, file.resolveSibling(file.getFileName().toString().replaceFirst("-\\d+", "-1")));
            }
        }
    }
}
