/** The HTTP connection and the HTTP Request task. */
@NullMarked
package io.millrace.web.http;

import org.jspecify.annotations.NullMarked;
