package dev.tidemark.io.source;

import dev.tidemark.io.parse.Decoder;
import dev.tidemark.io.parse.Feed;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a stream, and the place reached in it. */
interface Cursor extends Closeable {

  /** Makes the cursors of one stream. Its {@code toString} names the stream. */
  interface Opener extends Serializable {
    /** Opens a cursor at the start, or at the places of an earlier one. */
    Cursor open(Decoders decoders, @Nullable List<Place> places) throws IOException;
  }

  /** Makes the decoder for each file or connection. */
  interface Decoders extends Serializable {
    Decoder open(String source, Feed feed);
  }

  /**
   * The next record, or null to end the batch.
   *
   * @param midBatch whether the batch already has rows, and so must end where a file does
   */
  @Nullable Object next(boolean midBatch) throws IOException;

  /** Whether no record will ever follow. */
  boolean isFinished();

  List<Place> places();

  long bytesRead() throws IOException;
}
