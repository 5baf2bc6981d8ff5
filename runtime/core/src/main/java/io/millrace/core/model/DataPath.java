package io.millrace.core.model;

/** The way by which rows reach a component from an output of another. */
public record DataPath(String from, String output) implements Link {
    @Override
    public DataPath withFrom(String name) {
        return new DataPath(name, output);
    }
}
