/** An immutable JSON tree, read with the place of each value and written in one canonical form. */
@NullMarked
package io.millrace.core.json;

import org.jspecify.annotations.NullMarked;
