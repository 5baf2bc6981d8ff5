package io.millrace.database.connection;

import io.millrace.api.MillraceException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.sqlite.SQLiteJDBCLoader;

/** Loads SQLite's native library. The driver unpacks a copy for each process, which a killed one would leave behind for good. */
final class SqliteLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";
    private static boolean loaded;

    private SqliteLibrary() {}

    static void load() throws IOException {
        // The property is the whole process's, and other class loaders have copies of this class.
        synchronized (System.class) {
            if (!loaded) {
                loadThroughOwnFolder();
                loaded = true;
            }
        }
    }

    private static void loadThroughOwnFolder() throws IOException {
        String parent = System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir"));
        File folder = Files.createTempDirectory(Path.of(parent), "millrace-sqlite").toFile();
        folder.deleteOnExit();
        System.setProperty(FOLDER_PROPERTY, folder.getPath());
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception failed) {
            throw new MillraceException(
                    "SQLite's library could not be loaded from " + parent + ", which must allow programs to run: "
                            + failed.getMessage(),
                    failed);
        } finally {
            System.setProperty(FOLDER_PROPERTY, parent);
            // Only Windows keeps a loaded library from being deleted.
            Arrays.stream(Objects.requireNonNullElse(folder.listFiles(), new File[0])).forEach(File::delete);
            folder.delete();
        }
    }
}
