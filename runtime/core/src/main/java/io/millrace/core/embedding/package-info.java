/** Runs packages from a Java program. These names are kept from release to release; the rest of {@code core} is not. */
@NullMarked
package io.millrace.core.embedding;

import org.jspecify.annotations.NullMarked;
