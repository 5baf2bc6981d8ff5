package io.millrace.core.validation;

import io.millrace.api.data.Schema;
import io.millrace.api.flow.Output;
import io.millrace.core.variable.Scope;
import java.util.List;

/**
 * What validation has learnt about a step, for showing and editing it.
 *
 * @param scope what its expressions can read
 * @param input the columns that arrive at a component, where they are known
 */
public record StepFacts(Scope scope, String summary, Schema input, List<Output> outputs) {}
