package io.millrace.database.connection;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Keeps the drivers from printing errors, which they throw as well. */
final class DriverLogs {
    // A logger that nobody holds forgets its level.
    private static final List<Logger> LOGGERS = Stream.of("org.sqlite", "org.postgresql", "com.microsoft.sqlserver")
            .map(Logger::getLogger)
            .toList();

    private DriverLogs() {}

    /** A level that the user has configured stays. */
    static void silence() {
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
        LOGGERS.stream().filter(logger -> logger.getLevel() == null).forEach(logger -> logger.setLevel(Level.OFF));
    }
}
