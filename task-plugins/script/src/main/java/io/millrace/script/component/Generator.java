package io.millrace.script.component;

import io.millrace.script.compile.Superclass;
import io.millrace.script.component.Accessors.Property;
import io.millrace.script.component.Accessors.Target;
import io.millrace.script.rows.ComponentScript;
import java.util.List;
import java.util.Locale;

/** Writes the class {@code ScriptComponent}, which gives a script its accessors. No text of the user's goes into it. */
final class Generator {
    private static final String NAME = "ScriptComponent";

    private static final String SOURCE = """
            public abstract void createRows() throws Exception;
            protected final void dispatch() throws Exception { createRows(); }
            public final void readRecord(java.lang.String raw, Work work) {
                ((SourceRun) scriptRun()).readRecord(raw, work);
            }
            """;

    private static final String WITH_INPUT = """
            private final Row row = new Row(scriptRun().inputRow());
            public abstract void processRow(Row row) throws Exception;
            protected final void dispatch() throws Exception { processRow(row); }
            """;

    private static final String DESTINATION = """
            public final java.io.OutputStream stage(java.nio.file.Path file) {
                return ((DestinationRun) scriptRun()).stage(path("").resolve(file));
            }
            public void close() throws Exception {}
            protected final void dispose() throws Exception { close(); }
            """;

    private final StringBuilder code = new StringBuilder();

    private Generator() {}

    static Superclass generate(Kind kind, Accessors accessors) {
        Generator generator = new Generator();
        generator.writeClass(kind, accessors);
        return new Superclass(NAME, generator.code.toString());
    }

    private void writeClass(Kind kind, Accessors accessors) {
        // By name, so that a class in scripts/ cannot take the place of one of these.
        for (String type : List.of("ComponentScript", "SourceRun", "DestinationRun")) {
            code.append("import " + ComponentScript.class.getPackageName() + "." + type + ";\n");
        }
        code.append("public abstract class " + NAME + " extends ComponentScript {\n");
        code.append(
                switch (kind) {
                    case SOURCE -> SOURCE;
                    case TRANSFORMATION -> WITH_INPUT;
                    case INDEPENDENT_TRANSFORMATION -> WITH_INPUT + "public final void finish() {}\n";
                    case DESTINATION -> WITH_INPUT + DESTINATION;
                });
        if (kind != Kind.SOURCE) {
            openRowClass("Row", "InputRow", accessors.row());
            for (Target target : accessors.directions()) {
                code.append(
                        "public void directTo" + target.name() + "() { cells.directTo(" + target.index() + "); }\n");
            }
            code.append("}\n");
        }
        accessors.newRows().forEach(this::writeOutput);
        code.append("}\n");
    }

    private void writeOutput(Target output) {
        String type = output.name() + "Row";
        code.append(String.format(Locale.ROOT, """
                private final %1$s output%2$d = new %1$s(scriptRun().newRows(%2$d));
                public final %1$s add%1$s() { output%2$d.cells.add(); return output%2$d; }
                """, type, output.index()));
        openRowClass(type, "NewRows", output.columns());
        code.append("}\n");
    }

    private void openRowClass(String name, String cells, List<Property> properties) {
        code.append(String.format(Locale.ROOT, """
                public static final class %1$s {
                private final %2$s cells;
                private %1$s(%2$s cells) { this.cells = cells; }
                """, name, ComponentScript.class.getPackageName() + "." + cells));
        for (Property property : properties) {
            String accessors = """
                    public %1$s get%2$s() { return (%1$s) cells.cell(%3$d).get%4$s(); }
                    public boolean is%2$sNull() { return cells.cell(%3$d).isNull(); }
                    """ + (property.writable() ? """
                    public %5$s set%2$s(%1$s value) { cells.cell(%3$d).set%4$s(value); return this; }
                    public %5$s set%2$sNull() { cells.cell(%3$d).setNull(); return this; }
                    """ : "");
            code.append(String.format(
                    Locale.ROOT,
                    accessors,
                    property.type().getCanonicalName(),
                    property.name(),
                    property.index(),
                    property.cellMethod(),
                    name));
        }
    }
}
