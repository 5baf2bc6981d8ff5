package io.millrace.core.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One test of a package. Steps are named by their paths, which may go on through an Execute Package task, and values are text as
 * in a package file.
 *
 * @param only the one task, container or component to run, or "" for the package
 * @param variables the values with which some start
 * @param sources rows that stand in for sources
 * @param tasks what tasks do in place of their work
 */
public record PackageTest(
        String name,
        String environment,
        String only,
        Map<String, String> parameters,
        Map<String, String> variables,
        List<Rows> sources,
        Map<String, StandIn> tasks,
        Expected expected) {
    /**
     * Rows at a component.
     *
     * @param output "" for its only one, or for what reaches a destination
     * @param columns names, each perhaps with a type; none means all
     * @param rows null where only their number is expected
     */
    public record Rows(
            String at,
            String output,
            List<Heading> columns,
            @Nullable List<List<@Nullable String>> rows,
            long count,
            boolean anyOrder) {}

    /** A column, whose type may be "". */
    public record Heading(String name, String type) {}

    /**
     * What a task does in a test.
     *
     * @param runs whether it really runs
     * @param fails the message with which it fails, or ""
     * @param sets values for variables
     * @param tables rows for table variables, each named by {@link Rows#at}
     */
    public record StandIn(boolean runs, String fails, Map<String, String> sets, List<Rows> tables) {
        public static final StandIn SUCCEEDS = new StandIn(false, "", Map.of(), List.of());
    }

    /**
     * What must come of the run.
     *
     * @param messages each a part of some error, warning or information
     * @param ran for some tasks, whether they start
     */
    public record Expected(
            boolean succeeds,
            List<Rows> rows,
            Map<String, String> variables,
            List<String> messages,
            Map<String, Boolean> ran) {}
}
