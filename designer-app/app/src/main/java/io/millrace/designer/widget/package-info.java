/** Small Swing parts that several panes share. */
@NullMarked
package io.millrace.designer.widget;

import org.jspecify.annotations.NullMarked;
