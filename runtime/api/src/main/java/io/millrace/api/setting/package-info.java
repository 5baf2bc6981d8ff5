/** How a plugin declares its settings, and the types by which a setting says what it refers to. */
@NullMarked
package io.millrace.api.setting;

import org.jspecify.annotations.NullMarked;
