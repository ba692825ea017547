package dev.tidemark.bench.direct;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Counts the rows of a tiny file by key and window. Files are left to plain Java, which is quicker.
 */
public final class ThreeRows {
  private static final Path RESULT = Path.of("result.csv");

  private ThreeRows() {}

  public static void main(String[] arguments) throws IOException {
    List<TimestampedValue<String>> rows =
        Files.readAllLines(Path.of(arguments[0])).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .map(cells -> TimestampedValue.of(cells[0], Instant.parse(cells[1])))
            .toList();
    Files.writeString(RESULT, "window_start,window_end,key,count\n");
    Pipeline pipeline = Pipeline.create();
    pipeline
        .apply(Create.timestamped(rows))
        .apply(Window.into(FixedWindows.of(Duration.standardSeconds(10))))
        .apply(Count.perElement())
        .apply(ParDo.of(new Append()));
    pipeline.run().waitUntilFinish();
  }

  static final class Append extends DoFn<KV<String, Long>, Void> {
    @ProcessElement
    public void process(@Element KV<String, Long> count, IntervalWindow window) throws IOException {
      String line =
          window.start() + "," + window.end() + "," + count.getKey() + "," + count.getValue();
      Files.writeString(RESULT, line + "\n", StandardOpenOption.APPEND);
    }
  }
}
