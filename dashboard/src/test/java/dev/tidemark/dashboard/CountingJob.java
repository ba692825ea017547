package dev.tidemark.dashboard;

import static org.joda.time.Duration.standardSeconds;
import static org.joda.time.Instant.ofEpochSecond;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.TimestampedValue;

/** A running job that counts words in windows of ten seconds, with a dashboard that outlives it. */
final class CountingJob implements AutoCloseable {
  static final String POISON = "poison";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final Dashboard dashboard;
  final TestDriver driver;
  private final TestInput<String> words;

  CountingJob(String... arguments) {
    this("Count", options(arguments));
  }

  CountingJob(String step, TidemarkOptions options) {
    dashboard = Dashboard.start(options);
    options.setJobListeners(List.of(dashboard.listener()));
    driver = TestDriver.create(options);
    words = driver.input("Words", StringUtf8Coder.of());
    words
        .rows()
        .apply("Check", Filter.by(CountingJob::check))
        .apply("Window", Window.into(FixedWindows.of(standardSeconds(10))))
        .apply(step, Count.perElement());
  }

  static TidemarkOptions options(String... arguments) {
    return PipelineOptionsFactory.fromArgs(arguments).as(TidemarkOptions.class);
  }

  static HttpResponse<String> get(Dashboard dashboard, String path, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(dashboard.url() + path));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** One batch: these words at {@code second}, then the watermark. */
  CountingJob feed(int second, int watermark, String... batch) {
    words.addBatch(
        Stream.of(batch).map(word -> TimestampedValue.of(word, ofEpochSecond(second))).toList(),
        ofEpochSecond(watermark));
    return this;
  }

  @Override
  public void close() {
    driver.close();
    dashboard.close();
  }

  private static boolean check(String word) {
    if (word.equals(POISON)) {
      throw new IllegalStateException("a <b>poisoned</b> row");
    }
    return true;
  }
}
