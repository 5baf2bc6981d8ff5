/** Writes what plugins declare as Markdown, so that the manual cannot differ from them. */
@NullMarked
package io.millrace.core.reference;

import org.jspecify.annotations.NullMarked;
