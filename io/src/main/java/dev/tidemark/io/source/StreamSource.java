package dev.tidemark.io.source;

import dev.tidemark.io.parse.Decoder;
import dev.tidemark.io.parse.RowPlan;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** A replay or a live stream, as an unbounded source with one split. */
final class StreamSource<T> extends UnboundedSource<T, StreamMark> {
  private static final long serialVersionUID = 1;

  /**
   * How the stream is cut into batches and timed.
   *
   * @param plan gives each row's time. With none, or no time column, a live row's is its arrival
   * @param live whether the wall clock has a bearing on the watermark
   */
  record Pace(@Nullable RowPlan plan, boolean live, Duration delay, int batchRows)
      implements Serializable {}

  final Cursor.Opener opener;
  final Pace pace;
  final BadRows badRows;
  private final Coder<T> coder;
  private final String fingerprint;

  StreamSource(
      Cursor.Opener opener, Pace pace, BadRows badRows, Coder<T> coder, String fingerprint) {
    this.opener = opener;
    this.pace = pace;
    this.badRows = badRows;
    this.coder = coder;
    this.fingerprint = fingerprint;
  }

  @Override
  public List<StreamSource<T>> split(int desiredSplits, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable StreamMark mark)
      throws IOException {
    RowPlan plan = pace.plan;
    Decoder.Origin origin = pace.live ? Decoder.Origin.LIVE : Decoder.Origin.FILE;
    Cursor.Decoders decoders =
        plan == null ? Decoder::ofLines : (source, feed) -> plan.open(source, feed, origin);
    return new StreamReader<>(
        this, opener.open(decoders, mark == null ? null : mark.places()), mark);
  }

  @Override
  public Coder<StreamMark> getCheckpointMarkCoder() {
    return new StreamMark.MarkCoder();
  }

  @Override
  public Coder<T> getOutputCoder() {
    return coder;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("fingerprint", fingerprint));
  }

  @Override
  public String toString() {
    return opener.toString();
  }
}
