/** Lookup and Join, which match the rows of two inputs by key. */
@NullMarked
package io.millrace.transforms.join;

import org.jspecify.annotations.NullMarked;
