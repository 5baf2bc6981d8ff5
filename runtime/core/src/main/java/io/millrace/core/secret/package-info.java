/** Reads the secrets that packages name, and keeps them out of what a run tells. */
@NullMarked
package io.millrace.core.secret;

import org.jspecify.annotations.NullMarked;
