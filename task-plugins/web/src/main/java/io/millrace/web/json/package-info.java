/** The JSON source and destination. */
@NullMarked
package io.millrace.web.json;

import org.jspecify.annotations.NullMarked;
