/** Packages as files. */
@NullMarked
package io.millrace.core.store;

import org.jspecify.annotations.NullMarked;
