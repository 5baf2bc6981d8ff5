/** The design-time half of a plugin: its Swing editor. {@code millrace run} never loads it. */
@NullMarked
package io.millrace.designer.api;

import org.jspecify.annotations.NullMarked;
