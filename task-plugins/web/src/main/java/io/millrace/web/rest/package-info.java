/** The REST source, and its ways of paging. */
@NullMarked
package io.millrace.web.rest;

import org.jspecify.annotations.NullMarked;
