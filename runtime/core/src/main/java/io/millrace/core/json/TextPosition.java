package io.millrace.core.json;

/** A place in a file. Both numbers count from 1. */
public record TextPosition(int line, int column) {}
