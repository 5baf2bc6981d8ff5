/** Finds plugin JARs and loads each in a class loader of its own. */
@NullMarked
package io.millrace.core.plugin;

import org.jspecify.annotations.NullMarked;
