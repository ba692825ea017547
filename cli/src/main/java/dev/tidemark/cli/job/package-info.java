/** The job model: a tree of settings, read from a job file or made from the flags of a command. */
@NullMarked
package dev.tidemark.cli.job;

import org.jspecify.annotations.NullMarked;
