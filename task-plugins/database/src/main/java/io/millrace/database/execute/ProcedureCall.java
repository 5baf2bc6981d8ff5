package io.millrace.database.execute;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.api.task.TaskVariables;
import io.millrace.database.Product;
import io.millrace.database.execute.SqlSettings.Parameter;
import io.millrace.database.statement.JdbcValues;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Calls a stored procedure, with its parameters by name or in order, and collects its outputs. */
final class ProcedureCall {
    private final String procedure;
    private final List<Parameter> parameters;
    private final List<String> names;
    private final List<Value> values;
    private final TaskVariables variables;
    private final Replies replies;

    ProcedureCall(SqlSettings settings, List<Value> values, TaskVariables variables, Replies replies) {
        this.procedure = settings.procedure();
        this.parameters = settings.parameters();
        this.names = settings.parameterNames();
        this.values = values;
        this.variables = variables;
        this.replies = replies;
    }

    void make(Connection connection, Product product) throws SQLException {
        String name = product.spell(procedure);
        switch (product) {
            case SQLITE -> throw new SQLException("SQLite has no stored procedures. Run SQL instead.");
            case POSTGRESQL -> callWithRowOfOutputs(connection, name);
            case MARIADB, SQL_SERVER, OTHER -> callThroughJdbc(connection, name, product);
        }
    }

    /** PostgreSQL's driver has no parameters by name, but its SQL has. */
    private void callWithRowOfOutputs(Connection connection, String name) throws SQLException {
        String arguments = names.stream()
                .map(parameter -> parameter.isEmpty()
                        ? "?"
                        : Product.POSTGRESQL.quote(parameter.toLowerCase(Locale.ROOT)) + " => ?")
                .collect(Collectors.joining(", "));
        try (PreparedStatement call = connection.prepareStatement("CALL " + name + "(" + arguments + ")")) {
            for (int i = 0; i < values.size(); i++) {
                Object value = values.get(i).object();
                // Without a type, the server fits it to the parameter. It would not take a bigint for an int, or text
                // for an enum.
                if (value == null || value instanceof String || value instanceof Number) {
                    call.setObject(i + 1, value == null ? null : TextFormatter.format(value), Types.OTHER);
                } else {
                    JdbcValues.bind(call, i + 1, values.get(i), Product.POSTGRESQL);
                }
            }
            replies.collect(call, Product.POSTGRESQL, call::execute);
        }
        takeOutputsFromRow();
    }

    private void takeOutputsFromRow() throws SQLException {
        List<Integer> outputs = outputs();
        for (int n = 0; n < outputs.size(); n++) {
            String name = names.get(outputs.get(n));
            Rows row = replies.lastRows().orElseThrow(() -> new SQLException("It has no output parameters."));
            if (name.isEmpty() && row.names().size() != outputs.size()) {
                throw new SQLException(
                        "Its outputs are " + row.names() + ". Give each a variable, or name the parameters.");
            }
            replies.output(parameters.get(outputs.get(n)).output(), row.first(name.isEmpty() ? n : row.indexOf(name)));
        }
    }

    private void callThroughJdbc(Connection connection, String name, Product product) throws SQLException {
        String markers = String.join(", ", Collections.nCopies(values.size(), "?"));
        List<Integer> positions = positions(connection, product);
        try (CallableStatement call = connection.prepareCall("{call " + name + "(" + markers + ")}")) {
            for (int i = 0; i < values.size(); i++) {
                if (parameters.get(i).hasValue()) {
                    bind(call, i, positions, product);
                }
            }
            for (int output : outputs()) {
                DataType type = typeOf(output);
                if (!positions.isEmpty()) {
                    call.registerOutParameter(positions.get(output), JdbcValues.sqlType(type), type.scale());
                } else {
                    call.registerOutParameter(names.get(output), JdbcValues.sqlType(type), type.scale());
                }
            }
            replies.collect(call, product, call::execute);
            for (int output : outputs()) {
                Class<?> type = switch (typeOf(output).kind()) {
                    // A driver would cut a fraction off without a word.
                    case INT, LONG ->
                        product == Product.MARIADB
                                ? BigDecimal.class
                                : typeOf(output).kind().javaType();
                    case UUID -> String.class;
                    default -> typeOf(output).kind().javaType();
                };
                replies.output(
                        parameters.get(output).output(),
                        positions.isEmpty()
                                ? call.getObject(names.get(output), type)
                                : call.getObject(positions.get(output), type));
            }
        }
    }

    /** Returns each parameter's marker, or nothing if the driver is to go by the names. MariaDB's cannot. */
    private List<Integer> positions(Connection connection, Product product) throws SQLException {
        if (names.contains("")) {
            return IntStream.rangeClosed(1, names.size()).boxed().toList();
        }
        if (product != Product.MARIADB) {
            return List.of();
        }
        List<String> parts = product.resolve(procedure);
        List<Integer> positions = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement("""
                SELECT ordinal_position FROM information_schema.parameters
                WHERE routine_type = 'PROCEDURE' AND specific_schema = ? AND specific_name = ? AND parameter_name = ?""")) {
            query.setString(1, parts.size() > 1 ? parts.get(0) : connection.getCatalog());
            query.setString(2, parts.get(parts.size() - 1));
            for (String name : names) {
                query.setString(3, name);
                try (ResultSet found = query.executeQuery()) {
                    if (!found.next()) {
                        throw new SQLException("It does not exist, or has no parameter " + Wording.quote(name) + ".");
                    }
                    positions.add(found.getInt(1));
                }
            }
        }
        if (positions.stream().anyMatch(position -> position > names.size())) {
            throw new SQLException("It has more than " + Wording.count(names.size(), "parameter") + ". Give them all.");
        }
        return positions;
    }

    private void bind(CallableStatement call, int parameter, List<Integer> positions, Product product)
            throws SQLException {
        Value value = values.get(parameter);
        Object object = value.object();
        if (!positions.isEmpty()) {
            JdbcValues.bind(call, positions.get(parameter), value, product);
        } else if (object == null) {
            call.setNull(names.get(parameter), JdbcValues.sqlType(value.type()));
        } else {
            call.setObject(names.get(parameter), JdbcValues.forDriver(object, product));
        }
    }

    private List<Integer> outputs() {
        return IntStream.range(0, parameters.size())
                .filter(i -> parameters.get(i).output().isSet())
                .boxed()
                .toList();
    }

    private DataType typeOf(int output) {
        return Assignments.typeOf(parameters.get(output).output(), variables);
    }
}
