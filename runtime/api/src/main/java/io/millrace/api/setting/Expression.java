package io.millrace.api.setting;

/**
 * A setting that holds an expression. A component {@linkplain io.millrace.api.flow.PlanContext#compile compiles} it against
 * columns; a task's is checked by Millrace and {@linkplain io.millrace.api.task.TaskVariables#evaluate evaluated} on demand.
 */
public record Expression(String text) {}
