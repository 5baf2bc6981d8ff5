package io.millrace.api;

import io.millrace.api.data.Value;
import java.util.Optional;
import java.util.Set;

/** The parameters and variables that a step can see, by full name: {@code $Package::input}, {@code System::TaskName}. */
public interface Variables {
    /** Returns the value under a full name, if there is one. */
    Optional<Value> find(String name);

    /** Returns every full name. */
    Set<String> names();
}
