/** Runs the jobs as processes, compares their results and prints the table. */
@NullMarked
package dev.tidemark.bench.harness;

import org.jspecify.annotations.NullMarked;
