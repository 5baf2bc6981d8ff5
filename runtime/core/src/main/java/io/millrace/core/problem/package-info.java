/** What is wrong with a package, and where. */
@NullMarked
package io.millrace.core.problem;

import org.jspecify.annotations.NullMarked;
