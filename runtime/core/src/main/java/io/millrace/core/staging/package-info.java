/** Locks, replaces, appends to, moves and deletes files, each wholly or not at all. */
@NullMarked
package io.millrace.core.staging;

import org.jspecify.annotations.NullMarked;
