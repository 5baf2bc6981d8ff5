/** Changes of type that lose nothing. */
@NullMarked
package io.millrace.transforms.conversion;

import org.jspecify.annotations.NullMarked;
