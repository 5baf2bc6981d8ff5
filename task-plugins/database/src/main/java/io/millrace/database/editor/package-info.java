/** Parts that the editors of database tasks and components share. */
@NullMarked
package io.millrace.database.editor;

import org.jspecify.annotations.NullMarked;
