/** Tasks: the steps of a control flow. */
@NullMarked
package io.millrace.api.task;

import org.jspecify.annotations.NullMarked;
