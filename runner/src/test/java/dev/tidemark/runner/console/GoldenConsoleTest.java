package dev.tidemark.runner.console;

import static dev.tidemark.runner.console.Explained.assertGolden;
import static dev.tidemark.runner.console.Explained.counted;
import static dev.tidemark.runner.console.Explained.feed;
import static dev.tidemark.runner.console.Explained.fixed;
import static org.apache.beam.sdk.values.TypeDescriptors.strings;
import static org.joda.time.Duration.standardSeconds;

import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

/**
 * The console's whole output for typical pipelines, which is the same for any number of workers.
 */
class GoldenConsoleTest {
  private static void check(String name, Consumer<TestDriver> script) throws IOException {
    assertGolden(name + ".txt", Explained.run(script, "--explain=table", "--workers=1"));
    assertGolden(name + ".txt", Explained.run(script, "--explain=table", "--workers=3"));
  }

  private static PCollection<KV<String, String>> byInitial(String name, TestInput<String> input) {
    return input
        .rows()
        .apply(name, WithKeys.of((String word) -> word.substring(0, 1)).withKeyType(strings()));
  }

  @Test
  void join() throws IOException {
    check(
        "join",
        driver -> {
          TestInput<String> orders = driver.input("Orders", StringUtf8Coder.of());
          TestInput<String> payments = driver.input("Payments", StringUtf8Coder.of());
          KeyedPCollectionTuple.of("orders", byInitial("KeyOrders", orders).apply("A", fixed(10)))
              .and("payments", byInitial("KeyPayments", payments).apply("B", fixed(10)))
              .apply("Join", CoGroupByKey.create());
          feed(orders, 12, "a-tea@1", "b-jam@3");
          feed(payments, 5, "a-paid@4");
          feed(payments, 11);
          feed(payments, 11, "b-paid@6");
        });
  }

  @Test
  void chainedWindows() throws IOException {
    check(
        "chained-windows",
        driver -> {
          TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
          words
              .rows()
              .apply(
                  "Five",
                  Explained.<String>fixed(5).withTimestampCombiner(TimestampCombiner.EARLIEST))
              .apply("CountPerFive", Count.perElement())
              .apply("Ten", fixed(10))
              .apply("SumPerTen", Sum.longsPerKey());
          feed(words, 3, "a@1", "a@2");
          feed(words, 8, "a@7");
          feed(words, 10);
        });
  }

  @Test
  void mergingSessions() throws IOException {
    check(
        "sessions",
        driver -> {
          var words = counted(driver, Window.into(Sessions.withGapDuration(standardSeconds(5))));
          feed(words, 0, "a@0", "a@8", "b@3");
          feed(words, 4, "a@4");
          feed(words, 20);
          feed(words, 20, "b@2");
        });
  }

  @Test
  void earlyAndLatePanes() throws IOException {
    check(
        "early-and-late",
        driver -> {
          var trigger =
              AfterWatermark.pastEndOfWindow()
                  .withEarlyFirings(AfterPane.elementCountAtLeast(3))
                  .withLateFirings(AfterPane.elementCountAtLeast(1));
          var words =
              counted(
                  driver,
                  Explained.<String>fixed(10)
                      .triggering(trigger)
                      .withAllowedLateness(standardSeconds(20))
                      .accumulatingFiredPanes());
          feed(words, 1, "a@1");
          feed(words, 3, "a@2", "a@3");
          feed(words, 10, "a@9");
          feed(words, 12, "a@4");
          feed(words, 30);
          feed(words, 30, "a@5");
        });
  }

  @Test
  void statefulDoFnWithTimers() throws IOException {
    check(
        "timers",
        driver -> {
          TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
          byInitial("Key", words).apply("LastSeen", ParDo.of(new LastSeen()));
          feed(words, 1, "ant@1");
          feed(words, 4, "bee@4", "ape@3");
          driver.advanceProcessingTime(standardSeconds(61));
          feed(words, 14);
        });
  }

  @Test
  void stalledPartition() throws IOException {
    check(
        "stalled-partition",
        driver -> {
          driver
              .pipeline()
              .apply("Clicks", Read.from(new StalledTopic()))
              .apply(fixed(10))
              .apply("Count", Count.perElement());
          driver.advanceProcessingTime(standardSeconds(1));
        });
  }

  /** Says which word a key saw last once it has been quiet for ten seconds, and pings meanwhile. */
  @SuppressWarnings("unused") // Beam reads the specs by reflection.
  static final class LastSeen extends DoFn<KV<String, String>, String> {
    @StateId("last")
    private final StateSpec<ValueState<String>> lastSpec = StateSpecs.value();

    @TimerId("quiet")
    private final TimerSpec quietSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @TimerId("ping")
    private final TimerSpec pingSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @ProcessElement
    public void process(
        @Element KV<String, String> row,
        @Timestamp Instant time,
        @StateId("last") ValueState<String> last,
        @TimerId("quiet") Timer quiet,
        @TimerId("ping") Timer ping) {
      last.write(row.getValue());
      quiet.set(time.plus(standardSeconds(10)));
      ping.offset(standardSeconds(60)).setRelative();
    }

    @OnTimer("ping")
    public void ping(@Key String key, OutputReceiver<String> out) {
      out.output("ping " + key);
    }

    @OnTimer("quiet")
    public void quiet(@StateId("last") ValueState<String> last, OutputReceiver<String> out) {
      out.output("quiet after " + last.read());
      last.clear();
    }
  }
}
