/** The editors of expressions and source code. Their libraries load when the first one opens. */
@NullMarked
package io.millrace.designer.code;

import org.jspecify.annotations.NullMarked;
