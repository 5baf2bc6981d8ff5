/** Hash tables that number keys, with no object for each key. */
@NullMarked
package io.millrace.transforms.hash;

import org.jspecify.annotations.NullMarked;
