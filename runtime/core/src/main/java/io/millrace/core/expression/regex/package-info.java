/**
 * Regular expressions that never backtrack. RE2/J defines the syntax and finds groups; the common part of that syntax
 * is matched many times faster by an automaton over UTF-8 bytes.
 */
@NullMarked
package io.millrace.core.expression.regex;

import org.jspecify.annotations.NullMarked;
