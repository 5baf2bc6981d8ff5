/** What tasks and data-flow components have in common. */
@NullMarked
package io.millrace.api;

import org.jspecify.annotations.NullMarked;
