/** Script Component as a source, a transformation and a destination: settings, generated code and editors. */
@NullMarked
package io.millrace.script.component;

import org.jspecify.annotations.NullMarked;
