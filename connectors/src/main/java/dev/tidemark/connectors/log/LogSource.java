package dev.tidemark.connectors.log;

import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.source.Rejects;
import java.util.List;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.util.SerializableSupplier;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads Kafka topics or a Kinesis stream, for {@code Read.from}.
 *
 * <p>One reader takes all partitions, because only then can it tell one idle partition, which must
 * not stall the others, from a whole log that is idle, whose watermark must stay put. The price is
 * that one source decodes on one thread.
 */
public final class LogSource<T> extends UnboundedSource<T, LogMark> {
  private static final long serialVersionUID = 1L;
  private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.standardSeconds(10);

  private final Log log;
  private final Coder<T> coder;
  private final SerializableSupplier<MessageDecoder<T>> decoders;
  private final Duration delay;
  private final Duration idleTimeout;

  private LogSource(
      Log log,
      Coder<T> coder,
      SerializableSupplier<MessageDecoder<T>> decoders,
      Duration delay,
      Duration idleTimeout) {
    if (delay.getMillis() < 0 || idleTimeout.getMillis() < 0) {
      throw new IllegalArgumentException("a watermark delay or idle timeout cannot be negative");
    }
    this.log = log;
    this.coder = coder;
    this.decoders = decoders;
    this.delay = delay;
    this.idleTimeout = idleTimeout;
  }

  public static <T> LogSource<T> of(
      Log log, Coder<T> coder, SerializableSupplier<MessageDecoder<T>> decoders) {
    return new LogSource<>(log, coder, decoders, Duration.ZERO, DEFAULT_IDLE_TIMEOUT);
  }

  /**
   * Each value as a row, at the time in the format's time column, or else the server's. A bad
   * message is reported, counted and passed over.
   */
  public static LogSource<Row> rows(Log log, RowFormat format) {
    return of(log, rowCoder(format), () -> new RowDecoder(format)::reportingBadRows);
  }

  /** As {@link #rows}, with a {@code BadRow} for each bad message, for {@link Rejects#divert}. */
  public static LogSource<Object> rowsAndRejects(Log log, RowFormat format) {
    Coder<Object> coder = new Rejects.RecordCoder(rowCoder(format));
    return of(log, coder, () -> new RowDecoder(format)::keepingBadRows);
  }

  /** Also refuses a format that cannot parse messages, before the job starts. */
  private static RowCoder rowCoder(RowFormat format) {
    format.newParser();
    return RowCoder.of(format.schema());
  }

  /** Keys and values as text, either of which may be null, at the server's times. */
  public static LogSource<KV<String, String>> strings(Log log) {
    Coder<String> text = NullableCoder.of(StringUtf8Coder.of());
    return of(
        log,
        KvCoder.of(text, text),
        () -> m -> TimestampedValue.of(KV.of(m.keyText(), m.valueText()), m.timestamp()));
  }

  /** Keys and values, either of which may be null, at the server's times. */
  public static LogSource<KV<byte[], byte[]>> bytes(Log log) {
    Coder<byte[]> bytes = NullableCoder.of(ByteArrayCoder.of());
    return of(
        log,
        KvCoder.of(bytes, bytes),
        () -> m -> TimestampedValue.of(KV.of(m.key(), m.value()), m.timestamp()));
  }

  /** How far each partition's watermark trails its greatest event time. The default is zero. */
  public LogSource<T> withWatermarkDelay(Duration delay) {
    return new LogSource<>(log, coder, decoders, delay, idleTimeout);
  }

  /** How long a partition with nothing to read holds the watermark. The default is 10 seconds. */
  public LogSource<T> withIdleTimeout(Duration idleTimeout) {
    return new LogSource<>(log, coder, decoders, delay, idleTimeout);
  }

  @Override
  public List<LogSource<T>> split(int desiredNumSplits, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable LogMark mark) {
    Partitions partitions =
        new Partitions(delay, idleTimeout, mark != null ? mark : LogMark.start());
    return new LogReader<>(this, log, decoders.get(), partitions);
  }

  @Override
  public Coder<LogMark> getCheckpointMarkCoder() {
    return new LogMarkCoder();
  }

  @Override
  public Coder<T> getOutputCoder() {
    return coder;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("fingerprint", log.name()));
  }
}
