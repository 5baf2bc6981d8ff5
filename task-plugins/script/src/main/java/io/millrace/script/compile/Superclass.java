package io.millrace.script.compile;

/**
 * The class that a script's {@code Main} must extend.
 *
 * @param source its code if it is generated, to be compiled with the script and in no package; otherwise ""
 */
public record Superclass(String name, String source) {
    static Superclass existing(Class<?> type) {
        return new Superclass(type.getCanonicalName(), "");
    }

    String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
