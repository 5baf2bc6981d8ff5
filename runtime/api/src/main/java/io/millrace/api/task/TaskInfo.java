package io.millrace.api.task;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares the id, name and icon of a {@link Task} or an {@link Enumerator}, and which side effects it has. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TaskInfo {
    /** The {@code type} in package files, such as {@code hello-world}. It must never change. */
    String id();

    /** The name in the toolbox. */
    String name();

    /** One sentence on what the task does. */
    String description();

    /** Other words and phrases that find it in the toolbox and in search, such as its name in other tools. */
    String[] keywords() default {};

    /** An SVG resource beside the class, drawn in black on a 24 px grid. The designer recolours it. */
    String icon() default "";

    /**
     * Whether the task changes only variables. Package tests run such a task, and mock any other. For a loop it also
     * declares that no server is contacted, so that the Data pane may list its passes.
     */
    boolean selfContained() default false;

    /**
     * Whether a {@linkplain #selfContained self-contained} task does nothing but make the assignments in its settings,
     * and keeps no state. A loop may then reuse one instance for all its passes, on several threads, and call it on the
     * loop's own thread, where Stop and time limits cannot abandon it.
     */
    boolean onlyAssigns() default false;

    /**
     * Whether the task makes every change that is not idempotent through its {@link TaskContext} or
     * {@link io.millrace.api.connection.Database#transact}. A retry or resume can then find out whether the change was
     * made, or simply run the task again. Otherwise the whole task counts as one
     * {@linkplain TaskContext#beginSideEffect side effect}, unless it is self-contained.
     *
     * <p>An append, a file change or a transaction must be such a task's last action: once it is committed, a resume
     * treats the task as finished.
     */
    boolean declaresSideEffects() default false;
}
