/** The smallest task that has both halves: the place to start a plugin of your own. */
@NullMarked
package io.millrace.helloworld;

import org.jspecify.annotations.NullMarked;
