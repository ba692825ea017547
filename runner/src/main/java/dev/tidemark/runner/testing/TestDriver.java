package dev.tidemark.runner.testing;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.TidemarkRunner;
import dev.tidemark.runner.inspect.JobListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pipeline on the real engine, with its input and both of its clocks in the test's hands.
 *
 * <pre>{@code
 * try (TestDriver driver = TestDriver.create()) {
 *   TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
 *   TestOutput<KV<String, Long>> counts =
 *       driver.output(words.rows().apply(Window.into(tenSeconds)).apply("Count", Count.perElement()));
 *
 *   words.add("a", Instant.ofEpochSecond(1));
 *   counts.assertNothing();
 *   words.advanceWatermarkTo(Instant.ofEpochSecond(10));
 *   counts.assertNext(KV.of("a", 1L));
 *   driver.step("Count").assertNoState();
 * }
 * }</pre>
 *
 * <p>The job starts at the first move. Each move returns once the job has nothing left to do, and
 * throws a {@code PipelineExecutionException} if the job failed. Processing time starts at the
 * epoch. A driver belongs to one thread.
 */
public final class TestDriver implements AutoCloseable {
  private final Pipeline pipeline;
  private final TestClock clock = new TestClock();
  private final Recorder recorder = new Recorder();
  private final List<Channel<?>> channels = new ArrayList<>();
  private final List<TestInput<?>> inputs = new ArrayList<>();
  private @Nullable TidemarkResult job;

  private TestDriver(TidemarkOptions options) {
    List<JobListener> listeners =
        new ArrayList<>(Objects.requireNonNullElse(options.getJobListeners(), List.of()));
    listeners.add(recorder);
    listeners.add(clock);
    options.setJobListeners(listeners);
    options.setRunner(TidemarkRunner.class);
    options.setAdaptiveBatches(false);
    options.setProcessingClock(clock);
    pipeline = Pipeline.create(options);
  }

  /** A driver with default options. */
  public static TestDriver create() {
    return create(PipelineOptionsFactory.create());
  }

  /** A driver that takes these options over; {@code --explain=table} shows each move. */
  public static TestDriver create(PipelineOptions options) {
    return new TestDriver(options.as(TidemarkOptions.class));
  }

  /** The pipeline under test, for its coder registry or for further sources. */
  public Pipeline pipeline() {
    return pipeline;
  }

  /** Adds an unbounded source, with a watermark of its own, that the test feeds. */
  public <T> TestInput<T> input(String name, Coder<T> coder) {
    Channel<FedSource.Move<T>> moves = openChannel();
    PCollection<T> rows = pipeline.apply(name, Read.from(new FedSource<>(moves, coder)));
    TestInput<T> input = new TestInput<>(this, moves, rows);
    inputs.add(input);
    return input;
  }

  /** Collects the rows of a collection. */
  public <T> TestOutput<T> output(PCollection<T> rows) {
    return new TestOutput<>(rows, "Output" + (channels.size() - inputs.size() + 1), openChannel());
  }

  /** The stateful step with this name, or the only one whose name holds it. */
  public TestStep step(String name) {
    start();
    return new TestStep(recorder, recorder.find(name));
  }

  /** Moves processing time on, and fires the timers and triggers that it passes. */
  public void advanceProcessingTime(Duration amount) {
    if (amount.getMillis() < 0) {
      throw new IllegalArgumentException("Processing time cannot go back: " + amount);
    }
    move(() -> clock.advance(amount.getMillis()));
    // By now the job has the new time, but may not have run a batch with it.
    settle(start());
  }

  /** The time that the job takes to be now. */
  public Instant processingTime() {
    return Instant.ofEpochMilli(clock.wantedMillis());
  }

  /** Ends every input, which closes every window, and waits for the job to end. */
  public PipelineResult finish() {
    TidemarkResult running = start();
    inputs.forEach(TestInput::end);
    running.waitUntilFinish();
    return running;
  }

  /** Cancels the job if it is still running. */
  @Override
  public void close() {
    try {
      if (job != null && !job.getState().isTerminal()) {
        job.cancel();
      }
    } finally {
      channels.forEach(Channel::close);
    }
  }

  void move(Runnable move) {
    TidemarkResult running = start();
    if (running.getState().isTerminal()) {
      throw new IllegalStateException("The job has ended: " + running.getState());
    }
    move.run();
    settle(running);
  }

  private TidemarkResult start() {
    if (job == null) {
      TidemarkResult started = (TidemarkResult) pipeline.run();
      job = started;
      settle(started);
      return started;
    }
    return job;
  }

  private static void settle(TidemarkResult running) {
    running.awaitIdle();
    if (running.getState().isTerminal()) {
      running.waitUntilFinish();
    }
  }

  private <T> Channel<T> openChannel() {
    if (job != null) {
      throw new IllegalStateException("Add every input and output before the first move");
    }
    Channel<T> channel = Channel.open();
    channels.add(channel);
    return channel;
  }
}
