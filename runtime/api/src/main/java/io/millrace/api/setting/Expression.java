package io.millrace.api.setting;

/** A setting that holds an expression over the input's columns; see {@link io.millrace.api.flow.PlanContext#compile}. */
public record Expression(String text) {}
