package dev.tidemark.runner.model;

import dev.tidemark.runner.support.Sink;
import java.util.List;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Short forms for pipelines on a TestStream. Times are seconds. */
final class Streams {
  private Streams() {}

  static Instant time(long seconds) {
    return Instant.ofEpochSecond(seconds);
  }

  static TestStream.Builder<String> keys() {
    return TestStream.create(StringUtf8Coder.of());
  }

  static <T> TimestampedValue<T> at(T row, long seconds) {
    return TimestampedValue.of(row, time(seconds));
  }

  static <T> Window<T> fixed(long seconds) {
    return Window.into(FixedWindows.of(Duration.standardSeconds(seconds)));
  }

  static <T> Window<T> sessions(long gapSeconds) {
    return Window.into(Sessions.withGapDuration(Duration.standardSeconds(gapSeconds)));
  }

  /** Each result as {@code key [start,end) = value}. */
  static <V> List<String> results(Sink<KV<String, V>> sink) {
    return sink.rows().stream()
        .map(
            row -> {
              IntervalWindow window = (IntervalWindow) row.getWindow();
              return "%s [%s,%s) = %s"
                  .formatted(
                      row.getValue().getKey(),
                      window.start().getMillis() / 1000,
                      window.end().getMillis() / 1000,
                      row.getValue().getValue());
            })
        .toList();
  }
}
