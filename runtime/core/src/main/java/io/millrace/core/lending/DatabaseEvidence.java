package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.CommitOutcome;
import io.millrace.core.commit.Evidence;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.store.PackageFile;
import io.millrace.core.variable.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Asks a database what became of a transaction. */
public final class DatabaseEvidence {
    private DatabaseEvidence() {}

    /**
     * Looks for the connection among those that a step sees, and then in the package that it came from. One that now leads elsewhere
     * can tell nothing. Throws {@link MillraceException} if the database cannot be reached.
     */
    public static CommitOutcome ask(Evidence.InDatabase evidence, OpenPackage open, Scope scope, Duration patience) {
        Optional<Supply> found = find(evidence, open, scope)
                .or(() -> called(evidence.packageFile(), open).flatMap(other -> find(evidence, other, other.scope())));
        if (found.isEmpty()) {
            return CommitOutcome.UNKNOWN;
        }
        Supply supply = found.get();
        Session session = new Session(supply);
        try {
            return session.ask(
                    "It could not say whether the earlier commit was made.",
                    real -> supply.support().outcome(supply.settings(), real, evidence.token(), patience));
        } finally {
            session.reset();
            session.abort();
        }
    }

    private static Optional<Supply> find(Evidence.InDatabase evidence, OpenPackage open, Scope scope) {
        return open.definition().connections().containsKey(evidence.connection())
                ? Optional.of(Supply.find(open, scope, evidence.connection(), Connection.class))
                        .filter(supply -> supply.identity().equals(evidence.identity()))
                : Optional.empty();
    }

    private static Optional<OpenPackage> called(String file, OpenPackage caller) {
        if (file.isEmpty() || !Files.exists(Path.of(file))) {
            return Optional.empty();
        }
        PackageFile called = PackageFile.read(Path.of(file));
        return Optional.of(new OpenPackage(
                called.definition().calledBy(caller.definition()),
                new StepConfigurer(caller.configurer().catalog(), called.folder()),
                Map.of(),
                OpenPackage.Purpose.RUN,
                caller.scope().ground().secrets(),
                new ProblemList()));
    }
}
