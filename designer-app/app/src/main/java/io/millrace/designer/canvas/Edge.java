package io.millrace.designer.canvas;

import io.millrace.designer.theme.Tone;

/** An arrow between the siblings with the ids {@code from} and {@code to}. A label of "" is none. */
public record Edge(String id, String from, String to, String label, Tone tone, boolean dashed) {
    /** Makes a solid arrow. */
    public Edge(String id, String from, String to, String label, Tone tone) {
        this(id, from, to, label, tone, false);
    }

    public Edge withDashed(boolean isDashed) {
        return new Edge(id, from, to, label, tone, isDashed);
    }
}
