/** The panes for what a package declares or shares with its project: variables, parameters, connections and environments. */
@NullMarked
package io.millrace.designer.project;

import org.jspecify.annotations.NullMarked;
