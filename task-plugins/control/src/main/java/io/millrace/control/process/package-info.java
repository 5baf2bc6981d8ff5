/** The Execute Process task. */
@NullMarked
package io.millrace.control.process;

import org.jspecify.annotations.NullMarked;
