package dev.tidemark.bench.libraries;

import dev.tidemark.io.aggregate.Aggregate;
import dev.tidemark.io.aggregate.Aggregation;
import dev.tidemark.io.aggregate.Windows;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.sink.ResultSink;
import dev.tidemark.io.source.RowSource;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.beam.sdk.Pipeline;

/** The taxi job as a program for {@code tidemark java}. It takes the input and the output file. */
public final class HourlyFares {
  private HourlyFares() {}

  public static void main(String[] arguments) {
    Aggregation hourly =
        Aggregation.of(List.of("pickup_borough"), Aggregate.parseList("count,sum:fare"))
            .withWindows(Windows.parse("fixed:1h", ZoneOffset.UTC));
    RowFormat format = RowFormat.create().withTime("pickup").withColumns(hourly.columns());
    Pipeline pipeline = Pipeline.create();
    pipeline
        .apply(RowSource.files(List.of(arguments[0]), format))
        .apply(hourly)
        .apply(ResultSink.to(arguments[1]).sortedBy(hourly.identity()));
    pipeline.run().waitUntilFinish();
  }
}
