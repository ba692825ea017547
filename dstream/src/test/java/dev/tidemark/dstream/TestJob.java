package dev.tidemark.dstream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** A context with one-second batches on a clock that the test moves. */
public final class TestJob implements AutoCloseable {
  public final JavaStreamingContext context;
  private final AtomicLong clock;
  private final LinkedBlockingQueue<Long> finished = new LinkedBlockingQueue<>();
  private long lastFinished = Long.MIN_VALUE;

  public TestJob(String... options) {
    this(0, options);
  }

  public TestJob(long startMillis, String... options) {
    clock = new AtomicLong(startMillis);
    context =
        new JavaStreamingContext(
            PipelineOptionsFactory.fromArgs(options).create(),
            Durations.seconds(1),
            () -> Instant.ofEpochMilli(clock.get()));
  }

  @SafeVarargs
  public final <T> JavaDStream<T> input(List<T>... batches) {
    List<List<T>> all = new ArrayList<>();
    Collections.addAll(all, batches);
    return inputOf(all);
  }

  public <T> JavaDStream<T> inputOf(List<? extends List<T>> batches) {
    return context.queueStream(new ArrayDeque<>(batches));
  }

  /** Pairs from batches written as "a=1 b=2". */
  public JavaPairDStream<String, Integer> pairs(String... batches) {
    return inputOf(
            List.of(batches).stream()
                .map(batch -> batch.isEmpty() ? List.<String>of() : List.of(batch.split(" ")))
                .toList())
        .mapToPair(pair -> new Tuple2<>(pair.substring(0, 1), Integer.valueOf(pair.substring(2))));
  }

  /** Keeps a stream's batches by time, and fails the job if they repeat or come out of order. */
  public <T> Output<T> record(JavaDStreamLike<T, ?> stream) {
    Output<T> output = new Output<>(new ConcurrentSkipListMap<>());
    stream.foreachBatch(
        (rows, time) -> {
          assertThat(output.byTime().tailMap(time.milliseconds())).isEmpty();
          output.byTime().put(time.milliseconds(), rows);
        });
    return output;
  }

  public void start() {
    input().foreachBatch((rows, time) -> finished.add(time.milliseconds()));
    context.start();
  }

  public void setClock(long millis) {
    clock.set(millis);
  }

  /** Moves the clock, and waits for the outputs of every batch that this closes. */
  public void advanceTo(long millis) throws InterruptedException {
    clock.set(millis);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (lastFinished < millis - millis % 1000) {
      assertThat(context.awaitTerminationOrTimeout(0) && finished.isEmpty()).as("ended").isFalse();
      assertThat(deadline - System.nanoTime()).as("time to wait for %d", millis).isPositive();
      Long time = finished.poll(20, TimeUnit.MILLISECONDS);
      lastFinished = time == null ? lastFinished : time;
    }
  }

  /** Runs so many batches at once, and stops. */
  public void run(int batches) {
    context.start();
    clock.addAndGet(batches * 1000L);
    context.stop();
  }

  @Override
  public void close() {
    context.stop(true, false);
  }

  /** The batches of a stream. */
  public record Output<T>(NavigableMap<Long, List<T>> byTime) {
    public List<List<T>> batches() {
      return List.copyOf(byTime.values());
    }

    /** Each batch as its rows' texts, sorted and joined by spaces. */
    public List<String> texts() {
      return byTime.values().stream()
          .map(rows -> String.join(" ", rows.stream().map(String::valueOf).sorted().toList()))
          .toList();
    }
  }
}
