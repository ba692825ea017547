/** Reads a partitioned log, such as a Kafka topic, with a watermark for each partition. */
@NullMarked
package dev.tidemark.connectors.log;

import org.jspecify.annotations.NullMarked;
