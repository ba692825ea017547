/** The jobs on Tidemark's libraries: files, DStreams, Kafka and the dashboard. */
@NullMarked
package dev.tidemark.bench.libraries;

import org.jspecify.annotations.NullMarked;
