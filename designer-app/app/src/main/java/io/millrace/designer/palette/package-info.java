/** Finding any action, toolbox item or step by typing. */
@NullMarked
package io.millrace.designer.palette;

import org.jspecify.annotations.NullMarked;
