package io.millrace.core.validation;

import io.millrace.api.data.Schema;
import io.millrace.api.flow.Output;
import java.util.List;

/**
 * What validation has learnt about a step, for showing and editing it.
 *
 * @param settings the plugin's record, as a run would see it now
 * @param input the columns that arrive at a component, where they are known
 */
public record StepFacts(Record settings, String summary, Schema input, List<Output> outputs) {}
