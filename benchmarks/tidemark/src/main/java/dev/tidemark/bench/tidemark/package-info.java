/** The class path of the Beam jobs on Tidemark, and the jobs that need its own API. */
@NullMarked
package dev.tidemark.bench.tidemark;

import org.jspecify.annotations.NullMarked;
