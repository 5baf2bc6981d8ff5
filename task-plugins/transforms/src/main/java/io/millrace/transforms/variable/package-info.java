/** Components that hand a result to a variable. */
@NullMarked
package io.millrace.transforms.variable;

import org.jspecify.annotations.NullMarked;
