package io.millrace.core.job;

import io.millrace.core.model.CatchUp;

/**
 * How a job makes up for several times, given what it states and how its packages use the date.
 *
 * @param catchUp {@code AUTO} if they use the date in a way that does not show which is right
 * @param place for {@code AUTO}, words that end with a step that uses it
 */
record DateUse(CatchUp catchUp, String place) {}
