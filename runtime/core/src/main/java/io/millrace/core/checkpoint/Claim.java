package io.millrace.core.checkpoint;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.api.MillraceException;
import io.millrace.core.home.PrivateFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A run's place among the checkpoints: a journal, and beside it a file that it keeps locked for as long as it lives. Their
 * name is made of the package and environment, a serial number, the parameters and the process.
 */
final class Claim implements AutoCloseable {
    private static final String LOCK = ".lock";
    private static final String JOURNAL = ".jsonl";

    // Probing a lock that this process holds would release it on POSIX systems.
    private static final Set<Path> HELD_HERE = new HashSet<>();

    private final Run own;
    private final FileChannel lock;
    private final List<Run> dead;
    private final Set<Path> replaced = new HashSet<>();

    private record Run(Path folder, String subject, long serial, String parameters, String process) {
        Path file(String ending) {
            return folder.resolve(String.join("-", subject, Long.toString(serial), parameters, process) + ending);
        }

        void delete() throws IOException {
            for (Path file : List.of(Journal.draftOf(file(JOURNAL)), file(JOURNAL), file(LOCK))) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** What is done with the journals of the runs that have ended badly, oldest first, before any other run can take them. */
    @FunctionalInterface
    interface Successor<T> {
        T take(Claim claim, List<Path> journals) throws IOException;
    }

    private Claim(Run own, List<Run> dead) throws IOException {
        this.own = own;
        this.dead = dead;
        this.lock = FileChannel.open(own.file(LOCK), CREATE, WRITE);
        lock.lock();
        HELD_HERE.add(own.file(LOCK));
    }

    /** Throws {@link MillraceException} if a run with these parameters is alive and none may overlap it. */
    static synchronized <T> T make(
            Path folder, String subject, String parameters, boolean mayOverlap, Successor<T> takeover)
            throws IOException {
        PrivateFolder.create(folder);
        try (FileChannel turn = FileChannel.open(folder.resolve("turn"), CREATE, WRITE)) {
            turn.lock();
            List<Run> runs = runsOf(folder.toRealPath(), subject);
            List<Run> dead = new ArrayList<>();
            for (Run run : runs) {
                if (!isAlive(run)) {
                    dead.add(run);
                } else if (!mayOverlap && run.parameters().equals(parameters)) {
                    throw new MillraceException("This package is already running with the same parameters, as process "
                            + run.process() + ". Wait for it to end, or set the package's option allowOverlap.");
                }
            }
            long serial = runs.isEmpty() ? 1 : runs.get(runs.size() - 1).serial() + 1;
            String process = Long.toString(ProcessHandle.current().pid());
            return new Claim(new Run(folder.toRealPath(), subject, serial, parameters, process), dead).hand(takeover);
        }
    }

    private <T> T hand(Successor<T> takeover) throws IOException {
        T taken;
        try {
            taken = takeover.take(
                    this,
                    dead.stream()
                            .map(run -> run.file(JOURNAL))
                            .filter(Files::exists)
                            .toList());
        } catch (IOException | RuntimeException e) {
            discard();
            throw e;
        }
        for (Run run : dead) {
            if (replaced.contains(run.file(JOURNAL)) || !Files.exists(run.file(JOURNAL))) {
                run.delete();
            }
        }
        return taken;
    }

    /** For the takeover: has a journal deleted once this run's own is in place. */
    void replace(Path journal) {
        replaced.add(journal);
    }

    /** Returns whether a journal is that of a run with exactly the same parameters. */
    boolean hasSameParameters(Path journal) {
        return dead.stream()
                .anyMatch(run -> run.parameters().equals(own.parameters())
                        && run.file(JOURNAL).equals(journal));
    }

    private static List<Run> runsOf(Path folder, String subject) throws IOException {
        List<Run> runs = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String[] part = String.valueOf(file.getFileName()).split("[-.]", -1);
                if (part.length == 5 && part[0].equals(subject) && LOCK.endsWith(part[4])) {
                    runs.add(new Run(folder, subject, Long.parseLong(part[1]), part[2], part[3]));
                }
            }
        }
        runs.sort(Comparator.comparingLong(Run::serial));
        return runs;
    }

    private static boolean isAlive(Run run) throws IOException {
        if (HELD_HERE.contains(run.file(LOCK))) {
            return true;
        }
        // One that has just succeeded has removed its lock, which is then made again and cleared with the dead.
        try (FileChannel probe = FileChannel.open(run.file(LOCK), CREATE, WRITE)) {
            return probe.tryLock() == null;
        }
    }

    Path journal() {
        return own.file(JOURNAL);
    }

    /** Leaves nothing to resume. */
    void discard() throws IOException {
        try {
            Files.deleteIfExists(journal());
        } finally {
            close();
        }
        own.delete();
    }

    @Override
    public void close() throws IOException {
        synchronized (Claim.class) {
            HELD_HERE.remove(own.file(LOCK));
            lock.close();
        }
    }
}
