package dev.tidemark.io;

/** The names of the Beam counters that the sources and sinks keep. */
public final class IoMetrics {
  public static final String NAMESPACE = "tidemark.io";

  /** Good rows read. */
  public static final String ROWS = "rows";

  /** Bytes read, as stored: a gzipped file counts its compressed size. */
  public static final String BYTES_READ = "bytesRead";

  /** Bad rows that did not stop the job. */
  public static final String REJECTED = "rejected";

  /** Rows of a live source that were dated in the future, and so left the watermark alone. */
  public static final String AHEAD_OF_CLOCK = "aheadOfClock";

  /** Result rows written. */
  public static final String RESULTS = "results";

  private IoMetrics() {}
}
