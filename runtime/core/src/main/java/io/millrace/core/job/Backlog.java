package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonFields;
import io.millrace.core.model.CatchUp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a job's state that says what is left to do: an unfinished run, and the times that wait for a run. */
final class Backlog {
    private static final int MAX_WAITING = 1_000;

    /** The times for which no run has begun, oldest first. */
    final List<Instant> waiting = new ArrayList<>();

    @Nullable
    UnfinishedRun unfinished;

    /** Whether the user has given up a run whose checkpoint is still there. */
    boolean skipped;

    /** Whether each time needed a run of its own at the last attempt. */
    boolean runsEach;

    /** When an attempt to finish a failed run last may have loaded a file, which may have come for a later time. */
    Instant lateLoad = Instant.EPOCH;

    /**
     * What the next run is for.
     *
     * @param serves the waiting times that it deals with, unless it turns out to continue an earlier run
     */
    record DueRun(Instant time, List<Instant> serves) {}

    /** Adds the scheduled times after one moment, up to another. */
    void addScheduled(Schedule schedule, Instant after, Instant now) {
        for (Instant time = schedule.next(after).toInstant();
                !time.isAfter(now);
                time = schedule.next(time).toInstant()) {
            if (waiting.size() >= MAX_WAITING) {
                waiting.set(waiting.size() - 1, now);
                return;
            }
            waiting.add(time);
        }
    }

    /** Adds a run that was asked for by hand, unless it only tries again for a time that is still the latest. */
    void addByHand(Optional<Schedule> schedule, Instant now) {
        List<Instant> open = open();
        if (open.isEmpty()
                || schedule.filter(known -> !known.next(open.get(open.size() - 1))
                                .toInstant()
                                .isAfter(now))
                        .isPresent()) {
            waiting.add(now);
        }
    }

    /** Returns the times that have had no successful run, oldest first. */
    List<Instant> open() {
        return Stream.concat(Stream.ofNullable(unfinished).map(UnfinishedRun::time), waiting.stream())
                .toList();
    }

    /**
     * Chooses what to run next, or throws if that could lose or repeat a day's data.
     *
     * @param worked whether the unfinished run has work to keep
     * @param afresh whether the user has asked to do the unfinished run again from its start
     */
    DueRun next(DateUse use, boolean worked, boolean afresh, ZoneId zone, Instant now) {
        List<Instant> open = open();
        boolean tooMany = waiting.size() >= MAX_WAITING;
        boolean each = use.catchUp() == CatchUp.EACH;
        if (open.isEmpty() || (afresh && (!each || tooMany))) {
            return new DueRun(now, List.copyOf(waiting));
        }
        Instant first = open.get(0);
        Instant last = open.get(open.size() - 1);
        if (unfinished != null && (worked || each)) {
            return new DueRun(first, List.of());
        }
        String since = "Since " + JobStatusReader.describe(first, zone) + ", ";
        if (each && tooMany) {
            throw new MillraceException(since + MAX_WAITING + " or more scheduled times have had no run, which is too"
                    + " many to make up for. To give them up and run once, use --afresh.");
        }
        if (each) {
            return new DueRun(first, List.of(first));
        }
        if (use.catchUp() == CatchUp.AUTO
                && !LocalDate.ofInstant(first, zone).equals(LocalDate.ofInstant(last, zone))) {
            throw new MillraceException(since + "the job has had no successful run, and " + use.place()
                    + " uses the date. In project.json or the Schedule dialog, set the job's \"catchUp\" to \"each\""
                    + " if every scheduled time needs a run with its own date, or to \"once\" if one run does for"
                    + " all. Then install it again."
                    + " SQL and scripts that read a clock themselves always get today's date.");
        }
        return new DueRun(last, List.copyOf(waiting));
    }

    /** Gives up the oldest open time, and returns it. */
    Optional<Instant> skip() {
        Optional<Instant> oldest = open().stream().findFirst();
        if (unfinished != null) {
            unfinished = null;
            skipped = true;
        } else if (isHeld()) {
            // The run that was held back was for all of them.
            waiting.clear();
        } else if (!waiting.isEmpty()) {
            waiting.remove(0);
        }
        lateLoad = Instant.EPOCH;
        return oldest;
    }

    /**
     * Takes off what a successful run of the same package, which was not the job's own, has done. What that run has
     * loaded is not known.
     */
    void settle(Instant ended) {
        if (!runsEach && (unfinished == null || !unfinished.worked())) {
            waiting.clear();
        } else if (unfinished == null && !waiting.isEmpty()) {
            waiting.remove(waiting.size() - 1);
        }
        unfinished = null;
        lateLoad = waiting.stream().filter(ended::isBefore).reduce(ended, (earlier, later) -> later);
    }

    /**
     * Returns whether the next run could load a file again that the one before it has just loaded. A time that comes
     * after that load has its own delivery, and so has every time of a job that runs for each.
     */
    boolean isHeld() {
        return !runsEach
                && unfinished == null
                && !waiting.isEmpty()
                && !waiting.get(waiting.size() - 1).isAfter(lateLoad);
    }

    Json toJson() {
        return Json.Members.EMPTY
                .with("waiting", JsonFields.toJson(waiting, time -> new Json.Text(time.toString())))
                .with("unfinished", unfinished == null ? null : unfinished.toJson())
                .with("skipped", new Json.Bool(skipped))
                .with("runsEach", new Json.Bool(runsEach))
                .with("lateLoad", new Json.Text(lateLoad.toString()));
    }

    void read(Json.Members json) {
        waiting.addAll(JsonFields.fromJson(JobState.field(json, "waiting"), time -> Instant.parse(time.asText())));
        unfinished = Optional.ofNullable(json.get("unfinished"))
                .map(UnfinishedRun::fromJson)
                .orElse(null);
        skipped = JsonFields.bool(JobState.field(json, "skipped"));
        runsEach = JsonFields.bool(JobState.field(json, "runsEach"));
        if (json.get("lateLoad") instanceof Json.Text time) {
            lateLoad = Instant.parse(time.value());
        } else if (json.get("loadedEarly") != null && !waiting.isEmpty()) {
            // Earlier versions listed the files.
            lateLoad = waiting.get(waiting.size() - 1);
        }
    }
}
