package dev.tidemark.runner.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Max;
import org.apache.beam.sdk.transforms.Min;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers that are kept in place give what the CombineFn gives when it is called row by row. */
final class ArithmeticTest {
  private static final int SIZE = 40;
  private static final int PERIOD = 10;

  @TempDir Path directory;

  @Test
  void counts() {
    check(Count.combineFn(), VarLongCoder.of(), Random::nextLong);
  }

  @Test
  void sumsOfLongs() {
    check(Sum.ofLongs(), VarLongCoder.of(), Random::nextLong);
  }

  @Test
  void greatestOfNegativeIntegers() {
    check(Max.ofIntegers(), VarIntCoder.of(), random -> -1 - random.nextInt(1000));
  }

  @Test
  void leastOfDoubles() {
    check(Min.ofDoubles(), DoubleCoder.of(), Random::nextGaussian);
  }

  @Test
  void aFunctionThatAddsInItsOwnWayIsCalled() {
    check(new SumOfSquares(), VarLongCoder.of(), random -> (long) random.nextInt(1000));
  }

  private <T, R> void check(
      Combine.CombineFn<T, ?, R> fn, Coder<T> coder, Function<Random, T> values) {
    Random random = new Random(1);
    Map<List<Long>, List<T>> groups = new HashMap<>();
    var script = TestStream.create(KvCoder.of(VarLongCoder.of(), coder));
    for (long watermark = 100; watermark < 200; watermark += 25) {
      script = script.advanceWatermarkTo(Instant.ofEpochMilli(watermark));
      @SuppressWarnings("unchecked")
      TimestampedValue<KV<Long, T>>[] rows = new TimestampedValue[500];
      for (int row = 0; row < rows.length; row++) {
        KV<Long, T> pair = KV.of((long) random.nextInt(100), values.apply(random));
        long time = watermark + random.nextInt(50);
        rows[row] = TimestampedValue.of(pair, Instant.ofEpochMilli(time));
        for (long end = time - time % PERIOD + PERIOD; end - SIZE <= time; end += PERIOD) {
          groups
              .computeIfAbsent(List.of(pair.getKey(), end), absent -> new ArrayList<>())
              .add(pair.getValue());
        }
      }
      script = script.addElements(rows[0], Arrays.copyOfRange(rows, 1, rows.length));
    }
    Pipeline pipeline = Jobs.pipeline();
    var sink =
        Sink.of(
            pipeline
                .apply(script.advanceWatermarkToInfinity())
                .apply(
                    Window.into(
                        SlidingWindows.of(Duration.millis(SIZE)).every(Duration.millis(PERIOD))))
                .apply(Combine.<Long, T, R>perKey(fn)));

    Jobs.runWithRestarts(pipeline, directory, 3);

    assertThat(sink.rows()).hasSameSizeAs(groups.keySet());
    for (var row : sink.rows()) {
      long end = row.getWindow().maxTimestamp().getMillis() + 1;
      List<T> group = groups.remove(List.of(row.getValue().getKey(), end));
      assertThat(row.getValue().getValue()).isEqualTo(fn.apply(group));
    }
  }

  private static final class SumOfSquares extends Combine.BinaryCombineLongFn {
    private static final long serialVersionUID = 1;

    @Override
    public long[] addInput(long[] accumulator, Long input) {
      return super.addInput(accumulator, input * input);
    }

    @Override
    public long apply(long left, long right) {
      return left + right;
    }

    @Override
    public long identity() {
      return 0;
    }
  }
}
