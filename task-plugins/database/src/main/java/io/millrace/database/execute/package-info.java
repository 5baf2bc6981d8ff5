/** The Execute SQL task. */
@NullMarked
package io.millrace.database.execute;

import org.jspecify.annotations.NullMarked;
