/** Notices what a script does through its connections that cannot be taken back. */
@NullMarked
package io.millrace.script.effect;

import org.jspecify.annotations.NullMarked;
