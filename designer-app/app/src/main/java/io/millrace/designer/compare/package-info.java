/** What differs between the open package and another version of it. */
@NullMarked
package io.millrace.designer.compare;

import org.jspecify.annotations.NullMarked;
