/** A plugin's declared settings, and the way from their JSON to the plugin's record and back. */
@NullMarked
package io.millrace.core.setting;

import org.jspecify.annotations.NullMarked;
