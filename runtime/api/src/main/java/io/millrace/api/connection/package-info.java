/** Connection managers, and the interfaces by which connections pass between plugins. */
@NullMarked
package io.millrace.api.connection;

import org.jspecify.annotations.NullMarked;
