/** The commit protocol: an intent is recorded before each change that cannot be taken back, and its outcome after. */
@NullMarked
package io.millrace.core.commit;

import org.jspecify.annotations.NullMarked;
