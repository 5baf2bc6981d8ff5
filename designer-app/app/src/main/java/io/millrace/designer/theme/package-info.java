/** The designer's look: the light and dark themes, their colours and the icons. */
@NullMarked
package io.millrace.designer.theme;

import org.jspecify.annotations.NullMarked;
