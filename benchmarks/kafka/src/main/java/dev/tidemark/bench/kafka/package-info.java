/** A Kafka broker with its input, and the job on Kafka Streams. */
@NullMarked
package dev.tidemark.bench.kafka;

import org.jspecify.annotations.NullMarked;
