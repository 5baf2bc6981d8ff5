package io.millrace.api.data;

import java.util.Optional;
import java.util.Set;

/**
 * The parameters and variables that a step can see, by full name: {@code User::Count}, {@code $Package::input}, {@code
 * $Project::server}, {@code System::TaskName}. A name with no {@code ::} is in {@code User}.
 */
public interface Variables {
    /** Returns the value under a name, unless there is none or it is a table. */
    Optional<Value> find(String name);

    /** Returns the rows of a variable of type {@code table}. */
    default Optional<Table> findTable(String name) {
        return Optional.empty();
    }

    /** Returns every full name. */
    Set<String> names();

    /** Returns a name with its namespace. */
    static String fullName(String name) {
        return name.contains("::") ? name : "User::" + name;
    }
}
