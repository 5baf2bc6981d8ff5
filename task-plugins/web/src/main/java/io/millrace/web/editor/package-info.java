/** What the editors of the JSON, XML and REST sources share. */
@NullMarked
package io.millrace.web.editor;

import org.jspecify.annotations.NullMarked;
