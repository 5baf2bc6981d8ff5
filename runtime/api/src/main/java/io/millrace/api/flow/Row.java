package io.millrace.api.flow;

import org.jspecify.annotations.Nullable;

/** The row in hand in {@link TransformationPlan#addingColumns}. Valid only during the call. */
public interface Row {
    /** Reads an input column as an object of its {@linkplain io.millrace.api.data.DataType.Kind#javaType kind's class}. */
    @Nullable
    Object get(String column);

    /** Reads an input column of type text. */
    @Nullable
    String getText(String column);

    /** Sets an added column. One that is not set is null. */
    void set(String column, @Nullable Object value);
}
