package io.millrace.api.task;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a {@link Task} appears in packages and in the toolbox. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TaskInfo {
    /** The {@code type} in package files, such as {@code hello-world}. It must never change. */
    String id();

    /** The name in the toolbox. */
    String name();

    /** One sentence on what the task does. */
    String description();

    /** An SVG resource beside the class, drawn in black on a 24 px grid. The designer recolours it. */
    String icon() default "";

    /** Whether it changes nothing but variables. A package's tests run such a task, and stand in for any other. */
    boolean selfContained() default false;
}
