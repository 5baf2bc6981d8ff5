package io.millrace.core.commit;

import io.millrace.api.UnknownOutcomeException;

/**
 * A part that is ready to commit.
 *
 * @param commit throws {@link UnknownOutcomeException} if it may have happened all the same
 */
public record PreparedPart(CommitPart part, Runnable commit) {}
