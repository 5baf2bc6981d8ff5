/** Script Task, and the class that its scripts extend. */
@NullMarked
package io.millrace.script;

import org.jspecify.annotations.NullMarked;
