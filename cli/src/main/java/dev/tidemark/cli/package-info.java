/** The commands: each turns its arguments into a call on one of the packages below. */
@NullMarked
package dev.tidemark.cli;

import org.jspecify.annotations.NullMarked;
