/** The File System task and the File connection. */
@NullMarked
package io.millrace.control.filesystem;

import org.jspecify.annotations.NullMarked;
