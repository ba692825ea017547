/** Kafka topics as a source, and as an exactly-once sink. */
@NullMarked
package dev.tidemark.connectors.kafka;

import org.jspecify.annotations.NullMarked;
