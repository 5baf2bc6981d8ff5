/** The XML source. */
@NullMarked
package io.millrace.web.xml;

import org.jspecify.annotations.NullMarked;
