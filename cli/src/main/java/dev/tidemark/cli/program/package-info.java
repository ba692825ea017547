/** Compiles and runs a user's Java source file. */
@NullMarked
package dev.tidemark.cli.program;

import org.jspecify.annotations.NullMarked;
