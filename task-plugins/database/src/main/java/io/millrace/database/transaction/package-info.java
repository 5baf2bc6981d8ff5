/** What each database can tell of its transactions, locks and commits. */
@NullMarked
package io.millrace.database.transaction;

import org.jspecify.annotations.NullMarked;
