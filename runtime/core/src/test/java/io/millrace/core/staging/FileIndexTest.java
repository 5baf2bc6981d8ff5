package io.millrace.core.staging;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.FileSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the index with a set whose every path is tested for an overlap. */
class FileIndexTest {
    private static final List<String> NAMES = List.of("a", "a-b", "a.csv", "b.csv");
    private static final List<String> PATTERNS = List.of("*", "*.csv", "a*");

    @Test
    void removesWhatOverlaps(@TempDir Path folder) throws IOException {
        Path root = folder.toRealPath();
        Random random = new Random(22);
        FileIndex<Boolean> index = new FileIndex<>();
        Set<Path> ever = new HashSet<>();
        Set<Path> expected = new HashSet<>();
        for (int step = 0; step < 400; step++) {
            for (int puts = random.nextInt(3); puts > 0; puts--) {
                Path file = below(root, 1 + random.nextInt(3), random);
                index.put(file, true);
                ever.add(file);
                expected.add(file);
            }
            FileSet read = new FileSet(
                    below(root, random.nextInt(4), random),
                    PATTERNS.get(random.nextInt(PATTERNS.size())),
                    random.nextBoolean());
            index.removeOverlapping(read);
            expected.removeIf(file -> FileSets.overlaps(read, file));
            assertThat(ever.stream().filter(file -> index.find(file).isPresent()))
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(index.isEmpty()).isEqualTo(expected.isEmpty());
        }
    }

    private static Path below(Path folder, int depth, Random random) {
        return depth == 0 ? folder : below(folder.resolve(NAMES.get(random.nextInt(NAMES.size()))), depth - 1, random);
    }
}
