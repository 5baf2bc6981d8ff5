package io.millrace.designer.canvas;

import io.millrace.designer.theme.Tone;

/** An arrow between the nodes with the ids {@code from} and {@code to}. A label of "" is none. */
public record Edge(String id, String from, String to, String label, Tone tone) {}
