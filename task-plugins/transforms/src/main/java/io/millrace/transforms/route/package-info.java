/** Transformations that part rows and bring them together. */
@NullMarked
package io.millrace.transforms.route;

import org.jspecify.annotations.NullMarked;
