/** Shows where something is used. */
@NullMarked
package io.millrace.designer.usage;

import org.jspecify.annotations.NullMarked;
