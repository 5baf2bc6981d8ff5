/** Runs a task, component or package in a unit test, on the real engine. */
@NullMarked
package io.millrace.testkit;

import org.jspecify.annotations.NullMarked;
