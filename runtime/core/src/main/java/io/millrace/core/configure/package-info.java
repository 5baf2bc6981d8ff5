/** Joins a step of the model to its plugin, the same way for validation, editing and running. */
@NullMarked
package io.millrace.core.configure;

import org.jspecify.annotations.NullMarked;
