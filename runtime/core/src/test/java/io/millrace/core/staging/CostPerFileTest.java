package io.millrace.core.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.FileSet;
import io.millrace.core.commit.DeferredFileActions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that the work for one file does not depend on how many came before it, and lists no folder. */
class CostPerFileTest {
    private static final int OTHER_FILES = 500;

    private final CountingFileSystem counting = new CountingFileSystem();

    @TempDir
    private Path folder;

    @Test
    void writingAFileCostsTheSameInAFullFolder() throws IOException {
        long inEmptyFolder = counting.count(() -> writeAppendAndMove("a"));
        for (int i = 0; i < OTHER_FILES; i++) {
            Files.createFile(folder.resolve("other" + i));
        }
        assertThat(counting.count(() -> writeAppendAndMove("b"))).isPositive().isEqualTo(inEmptyFolder);
        assertThat(folder.resolve("b.done")).hasContent("12");
    }

    @Test
    void aDeadRunsLeftoversAreFoundByTheirNames() throws IOException {
        Path file = folder.resolve("a");
        for (String purpose : new String[] {"lock", "new", "copy", "note"}) {
            Files.writeString(WorkFiles.of(file, purpose), "left");
        }
        StagingArea.replace(counting.wrap(file), new byte[] {'1'});
        assertThat(WorkFiles.entries(folder)).containsExactly(file);
    }

    private void writeAppendAndMove(String name) {
        Path file = WorkFiles.realPath(counting.wrap(folder.resolve(name)));
        StagingArea.replace(file, new byte[] {'1'});
        try (StagingArea staging = new StagingArea(busy -> {})) {
            staging.append(file).write('2');
            staging.prepare();
            staging.staged().get(0).toPlan().orElseThrow().perform(staging, false, () -> {});
            new FileMove(
                            file,
                            file.resolveSibling(name + ".done"),
                            FileStamp.of(file).orElseThrow(),
                            false)
                    .perform(staging, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aReadInATransactionLooksAtNoDeferredFileOutsideItsFolder() throws IOException {
        Path root = counting.wrap(folder.toRealPath());
        FileSet read = new FileSet(Files.createDirectory(root.resolve("m")), "*.csv", false);
        DeferredFileActions deferred = new DeferredFileActions();
        Consumer<String> delete = name -> deferred.add(
                new FilePlan(List.of(new FileAction.Delete(root.resolve(name), FileStamp.FOLDER))), "Delete");
        for (int i = 0; i < OTHER_FILES; i++) {
            delete.accept("a/" + i + ".csv");
            delete.accept("z/" + i + ".csv");
        }
        assertThat(counting.count(() -> deferred.requireUntouched(read))).isLessThan(OTHER_FILES);

        delete.accept("m-1.csv");
        delete.accept("m/1.csv");
        assertThatThrownBy(() -> deferred.requireUntouched(read)).hasMessageContaining("1.csv cannot be used here");
    }

    @Test
    void aReadLooksAtNoIndexedFileOutsideItsFolder() throws IOException {
        Path root = counting.wrap(folder.toRealPath());
        FileIndex<Integer> index = new FileIndex<>();
        Runnable reads = () -> {
            index.removeOverlapping(FileSet.of(root.resolve("out/input.csv")));
            index.removeOverlapping(new FileSet(root, "*.csv", false));
        };
        index.put(root.resolve("out/0.csv"), 0);
        long withOneFile = counting.count(reads);
        for (int i = 1; i <= OTHER_FILES; i++) {
            index.put(root.resolve("out/" + i + ".csv"), i);
        }
        assertThat(counting.count(reads)).isPositive().isLessThan(2 * withOneFile);
        assertThat(index.find(root.resolve("out/7.csv"))).contains(7);
    }
}
