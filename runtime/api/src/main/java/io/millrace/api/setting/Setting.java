package io.millrace.api.setting;

import io.millrace.api.data.DataType;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares one component of a settings record. The component's name is its key in the package file, and this one
 * declaration gives the JSON form, the generated editor, property expressions and validation.
 *
 * <p>The component's type is {@code String}, {@code boolean}, {@code int}, {@code long}, an enum, {@link DataType},
 * {@link InputFile}, {@link OutputFile}, {@link ColumnName} or {@link Expression}; or a {@code List} of one of those
 * or of a record of them. An enum constant {@code FIXED_WIDTH} is stored as {@code "fixed-width"}.
 *
 * <p>No setting is ever null. One with no value and no default is empty, false, 0, the first constant or the text type.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
    /** What editors and messages call it. */
    String label();

    /** A sentence of help, shown with the field. */
    String description() default "";

    /** The value where the package gives none, spelt as in the file but without quotes. */
    String defaultValue() default "";

    /** Whether empty text or an empty list is an error. */
    boolean required() default false;

    /** For a {@link ColumnName}, the types of column that may be chosen; none means any. */
    DataType.Kind[] columnTypes() default {};
}
