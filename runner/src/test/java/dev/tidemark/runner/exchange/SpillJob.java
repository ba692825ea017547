package dev.tidemark.runner.exchange;

import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;

/** A bounded job with little memory, whose spill files go to a directory that a test can watch. */
final class SpillJob {
  final Pipeline pipeline;
  private final Shared<AtomicBoolean> spilled = new Shared<>(new AtomicBoolean());
  private final String directory;

  /** How rows are spread over keys. */
  enum Spread {
    MANY,
    HOT,
    /** The hot key comes when memory has already run short for the others. */
    MANY_THEN_HOT;

    long key(long row, long rows) {
      return this == HOT || (this == MANY_THEN_HOT && row > rows / 2) ? 0 : row % (rows / 3);
    }
  }

  SpillJob(Path directory, long spillBytes) {
    this.directory = directory.toString();
    pipeline =
        Jobs.pipeline(
            "--spillBytes=" + spillBytes,
            "--workers=2",
            "--checkpointDir=" + directory,
            "--checkpointInterval=1h");
  }

  /**
   * The numbers below {@code rows}, each at its own time, with a gap after every thousand. They are
   * bounded, yet come in so many batches, each from a single row.
   */
  PCollection<KV<Long, Long>> rows(long rows, int batches, Spread spread) {
    return pipeline
        .apply(GenerateSequence.from(0).to(1))
        .apply(ParDo.of(new OneABatch(batches)))
        .apply(ParDo.of(new Numbers(rows, rows / batches, spread)));
  }

  /** Passes rows on, and looks for spill files as they go by. */
  <T> PCollection<T> watch(PCollection<T> rows) {
    return rows.apply("Watch " + rows.getName(), ParDo.of(new Watch<T>(directory, spilled)))
        .setCoder(rows.getCoder());
  }

  boolean spilled() {
    return spilled.get().get();
  }

  @DoFn.BoundedPerElement
  static final class OneABatch extends DoFn<Long, Long> {
    private static final long serialVersionUID = 1;
    private final int batches;

    OneABatch(int batches) {
      this.batches = batches;
    }

    @GetInitialRestriction
    public OffsetRange range() {
      return new OffsetRange(0, batches);
    }

    @ProcessElement
    public ProcessContinuation process(
        RestrictionTracker<OffsetRange, Long> tracker, OutputReceiver<Long> out) {
      long next = tracker.currentRestriction().getFrom();
      if (tracker.tryClaim(next)) {
        out.output(next);
      }
      return next + 1 < batches ? ProcessContinuation.resume() : ProcessContinuation.stop();
    }
  }

  static final class Numbers extends DoFn<Long, KV<Long, Long>> {
    private static final long serialVersionUID = 1;
    private final long rows;
    private final long fanOut;
    private final Spread spread;

    Numbers(long rows, long fanOut, Spread spread) {
      this.rows = rows;
      this.fanOut = fanOut;
      this.spread = spread;
    }

    @ProcessElement
    public void process(@Element Long first, OutputReceiver<KV<Long, Long>> out) {
      for (long row = first * fanOut; row < (first + 1) * fanOut; row++) {
        out.outputWithTimestamp(
            KV.of(spread.key(row, rows), row), Instant.ofEpochMilli(row + row / 1000 * 1000));
      }
    }
  }

  private static final class Watch<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;
    private final String directory;
    private final Shared<AtomicBoolean> spilled;
    private int seen;

    Watch(String directory, Shared<AtomicBoolean> spilled) {
      this.directory = directory;
      this.spilled = spilled;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      if (seen++ % 512 == 0
          && !spilled.get().get()
          && Directories.names(Path.of(directory)).stream().anyMatch(n -> n.startsWith("rows-"))) {
        spilled.get().set(true);
      }
      context.output(context.element());
    }
  }
}
