/** Moves rows between batches and a running Script Component. What is public here, generated accessors call. */
@NullMarked
package io.millrace.script.rows;

import org.jspecify.annotations.NullMarked;
