package dev.tidemark.bench.workload;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * The input and the output of the DStream jobs. A queued batch holds only the numbers of its pages,
 * which the job expands into lines, so that no engine is charged for shipping its input. The
 * engine's clock is moved so that all batches are due at once, and the time for them gives the
 * sustained rate.
 */
public final class WordBatches implements Serializable {
  public static final long INTERVAL_MILLIS = 1000;
  public static final long WINDOW_MILLIS = 5 * INTERVAL_MILLIS;

  private static final long serialVersionUID = 1;
  private static final int LINES_PER_PAGE = 1000;

  private final int batches;
  private final long pagesPerBatch;

  /** Spark's checkpoints serialize the output function, but only the original is ever called. */
  private final transient CountDownLatch pending;

  private final transient CountDownLatch warmUp;

  public WordBatches(Settings settings) {
    batches = Math.toIntExact(settings.number("batches"));
    long pages = settings.number("words") / Text.WORDS_PER_LINE / LINES_PER_PAGE;
    pagesPerBatch = Math.max(1, pages / batches);
    pending = new CountDownLatch(batches);
    warmUp = new CountDownLatch(batches / 2);
  }

  /** The page numbers of each batch. */
  public List<List<Long>> input() {
    return LongStream.range(0, batches)
        .mapToObj(
            batch ->
                LongStream.range(batch * pagesPerBatch, (batch + 1) * pagesPerBatch)
                    .boxed()
                    .toList())
        .toList();
  }

  public static Iterator<String> lines(long page) {
    return Text.lines(page * LINES_PER_PAGE, LINES_PER_PAGE);
  }

  public static long add(long total, List<Long> counts) {
    for (long count : counts) {
      total += count;
    }
    return total;
  }

  /** Takes each batch's counts, in order, and ignores the batches after the input's last. */
  public <T> void output(List<T> counts, Function<T, String> word, ToLongFunction<T> count) {
    long left = pending.getCount();
    if (left > 0) {
      counts.forEach(row -> Digest.add(word.apply(row), left, count.applyAsLong(row)));
      warmUp.countDown();
      pending.countDown();
    }
  }

  /** Runs half of the batches to start and warm the engine, and reports the time of the rest. */
  public void time(Runnable start, LongConsumer advanceClock) throws InterruptedException {
    start.run();
    advanceClock.accept(batches / 2 * INTERVAL_MILLIS);
    warmUp.await();
    long before = System.nanoTime();
    advanceClock.accept((batches - batches / 2) * INTERVAL_MILLIS);
    pending.await();
    Report.secondsSince("running", before);
  }
}
