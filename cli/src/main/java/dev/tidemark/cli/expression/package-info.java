/** The expressions of job files, as functions of a row. */
@NullMarked
package dev.tidemark.cli.expression;

import org.jspecify.annotations.NullMarked;
