package dev.tidemark.runner.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Concatenate;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SessionListsTest {
  private static final int GAP = 5;

  @TempDir Path directory;

  /** So many sessions are open at once that rows find theirs through the index. */
  @Test
  void rowsOfOneKeyInNoOrderGiveTheSessionsOfSortedRows() {
    Random random = new Random(1);
    List<Integer> times = new ArrayList<>();
    var script = TestStream.create(KvCoder.of(StringUtf8Coder.of(), VarIntCoder.of()));
    for (int watermark = 0; watermark < 6000; watermark += 500) {
      @SuppressWarnings("unchecked")
      TimestampedValue<KV<String, Integer>>[] rows = new TimestampedValue[150];
      for (int row = 0; row < rows.length; row++) {
        int time = watermark + random.nextInt(3000);
        times.add(time);
        rows[row] = TimestampedValue.of(KV.of("key", time), Instant.ofEpochMilli(time));
      }
      script =
          script
              .advanceWatermarkTo(Instant.ofEpochMilli(watermark))
              .addElements(rows[0], Arrays.copyOfRange(rows, 1, rows.length));
    }
    Pipeline pipeline = Jobs.pipeline();
    var sink =
        Sink.of(
            pipeline
                .apply(script.advanceWatermarkToInfinity())
                .apply(Window.into(Sessions.withGapDuration(Duration.millis(GAP))))
                .apply(Combine.perKey(new Concatenate())));

    Jobs.runWithRestarts(pipeline, directory, 5);

    assertThat(sink.values().stream().map(session -> session.getValue().stream().sorted().toList()))
        .containsExactlyInAnyOrderElementsOf(sessions(times));
  }

  private static List<List<Integer>> sessions(List<Integer> times) {
    Collections.sort(times);
    List<List<Integer>> sessions = new ArrayList<>();
    for (int i = 0; i < times.size(); i++) {
      if (i == 0 || times.get(i) - times.get(i - 1) >= GAP) {
        sessions.add(new ArrayList<>());
      }
      sessions.get(sessions.size() - 1).add(times.get(i));
    }
    return sessions;
  }
}
