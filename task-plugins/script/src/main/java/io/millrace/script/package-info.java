/** Script Task, and what all scripts can call. */
@NullMarked
package io.millrace.script;

import org.jspecify.annotations.NullMarked;
