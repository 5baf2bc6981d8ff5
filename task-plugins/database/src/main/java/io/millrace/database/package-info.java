/** What the database tasks and components share: which database a session leads to, and how its errors are worded. */
@NullMarked
package io.millrace.database;

import org.jspecify.annotations.NullMarked;
