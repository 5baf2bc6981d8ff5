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

    /**
     * Whether it changes nothing but variables. A package's tests run such a task, and stand in for any other. For a kind of loop it
     * also says that no server is contacted, so that the Data pane may list its passes.
     */
    boolean selfContained() default false;

    /**
     * Whether it does everything that must not be done twice through its {@link TaskContext} or {@link
     * io.millrace.api.connection.Database#transact}. A retry or resume can then settle what became of it, or just run it again. The
     * whole of any other task counts as one {@linkplain TaskContext#beginSideEffect side effect}, unless it is self-contained.
     *
     * <p>An append, a change of files or a transaction must be such a task's last act: once it is committed, a resume takes the task
     * as finished.
     */
    boolean declaresSideEffects() default false;
}
