package io.millrace.core.model;

/** The top left corner of a node on the canvas. */
public record Position(int x, int y) {}
