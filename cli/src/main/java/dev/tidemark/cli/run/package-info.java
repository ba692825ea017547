/** Runs a job on Tidemark or Flink, and reports on it. */
@NullMarked
package dev.tidemark.cli.run;

import org.jspecify.annotations.NullMarked;
