/** A package as immutable records. An edit makes a new model. */
@NullMarked
package io.millrace.core.model;

import org.jspecify.annotations.NullMarked;
