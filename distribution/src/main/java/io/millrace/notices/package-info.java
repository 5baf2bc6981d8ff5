/** Writes the third-party notices of the archive. It runs in the build, and is not shipped. */
@NullMarked
package io.millrace.notices;

import org.jspecify.annotations.NullMarked;
