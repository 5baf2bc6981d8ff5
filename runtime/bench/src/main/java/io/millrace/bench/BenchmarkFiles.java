package io.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Compares and deletes the folders that benchmarks write. */
final class BenchmarkFiles {
    private BenchmarkFiles() {}

    static void requireSameFiles(Path ours, Path peer) throws IOException {
        List<Path> names = names(peer);
        if (!names(ours).equals(names)) {
            throw new IOException(ours + " holds " + names(ours) + ", but " + peer + " holds " + names + ".");
        }
        for (Path name : names) {
            requireSameBytes(ours.resolve(name), peer.resolve(name));
        }
    }

    static void requireSameBytes(Path ours, Path peer) throws IOException {
        long offset = Files.mismatch(ours, peer);
        if (offset >= 0) {
            throw new IOException(ours + " differs from " + peer + " at offset " + offset + ".");
        }
    }

    static List<Path> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(folder::relativize).sorted().toList();
        }
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
