package dev.tidemark.io.source;

import java.util.List;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.joda.time.Duration;

/**
 * Live sources of plain UTF-8 lines. A line's time is its arrival, and the watermark is the clock.
 */
public final class LineSources {
  private static final StreamSource.Pace BY_ARRIVAL =
      new StreamSource.Pace(null, true, Duration.ZERO, RowSource.DEFAULT_BATCH_ROWS);

  private LineSources() {}

  /** The lines that a TCP server sends. It keeps trying to connect, and cannot replay. */
  public static UnboundedSource<String, ?> socket(String host, int port) {
    return lines(new SocketCursor.Server(host, port));
  }

  /**
   * The lines of the files that appear in a directory or match a glob, also as they grow.
   *
   * @param newFilesOnly whether to pass over the files that are there when the job first starts
   */
  public static UnboundedSource<String, ?> directory(String directoryOrGlob, boolean newFilesOnly) {
    return lines(new FollowCursor.Watch(List.of(directoryOrGlob), newFilesOnly));
  }

  private static UnboundedSource<String, ?> lines(Cursor.Opener opener) {
    return new StreamSource<>(opener, BY_ARRIVAL, BadRows.REPORT, StringUtf8Coder.of(), "lines");
  }
}
