/** Where Millrace is installed, and where it keeps a user's state. */
@NullMarked
package io.millrace.core.home;

import org.jspecify.annotations.NullMarked;
