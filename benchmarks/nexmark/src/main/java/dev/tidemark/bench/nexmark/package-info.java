/** Beam's Nexmark queries, for any runner. */
@NullMarked
package dev.tidemark.bench.nexmark;

import org.jspecify.annotations.NullMarked;
