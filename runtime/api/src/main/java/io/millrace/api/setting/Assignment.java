package io.millrace.api.setting;

/** A setting such as {@code @Count = @Count + 1}. Millrace checks it; see {@link io.millrace.api.task.TaskVariables#assign}. */
public record Assignment(String text) {}
