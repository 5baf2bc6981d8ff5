package io.millrace.designer.workspace;

import io.millrace.core.usage.Mention;
import java.util.List;

/** Places in the package to show the user, under a sentence that says what they are. */
public record Findings(String heading, List<Mention> places) {}
