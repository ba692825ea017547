/** Kinesis streams as a source. */
@NullMarked
package dev.tidemark.connectors.kinesis;

import org.jspecify.annotations.NullMarked;
