/** The manual, read inside the designer. */
@NullMarked
package io.millrace.designer.help;

import org.jspecify.annotations.NullMarked;
