/** The window, its menus, and its files. */
@NullMarked
package io.millrace.designer.window;

import org.jspecify.annotations.NullMarked;
