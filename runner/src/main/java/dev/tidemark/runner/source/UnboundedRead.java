package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.plan.Work;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.beam.sdk.io.UnboundedSource;
import org.jspecify.annotations.Nullable;

/** Reads an unbounded source. Each split has a lane of its own, so its rows keep their order. */
public final class UnboundedRead implements Operator {
  private static final long BUDGET_MILLIS = 20;

  /** Equal shares keep splits level in event time, and a batch's rows within the caches. */
  private static final int MOST_ROWS_PER_WORKER = 1 << 16;

  private static final int LEAST_ROWS_PER_SPLIT = 1 << 10;

  private final Stage stage;
  private final JobContext job;
  private final UnboundedSource<Object, UnboundedSource.CheckpointMark> source;
  private final @Nullable RecordIds seen;
  private final List<UnboundedSplit> splits = new ArrayList<>();

  /** 0 until the source has been split. */
  private int splitsAsked;

  private volatile boolean gotRows;

  public UnboundedRead(Stage stage, Work.ReadUnbounded work) {
    this.stage = stage;
    this.job = stage.job();
    this.source = work.source();
    this.seen = source.requiresDeduping() ? new RecordIds() : null;
  }

  private void split(int wanted) throws Exception {
    for (var part : source.split(wanted, job.options())) {
      splits.add(new UnboundedSplit(splits.size(), part));
    }
    splitsAsked = wanted;
  }

  @Override
  public boolean process(long watermark) {
    if (splitsAsked == 0) {
      stage.runAnywhere(List.of(source), (whole, lane) -> split(job.settings().workers()));
    }
    gotRows = false;
    List<UnboundedSplit> live = splits.stream().filter(s -> s.watermark < Times.END).toList();
    if (job.draining) {
      live.forEach(split -> split.watermark = Times.END);
    } else if (!job.paused && !stage.throttled() && !live.isEmpty()) {
      read(live);
    }
    if (!job.settings().checkpoints() && (job.settling || hold() >= Times.END)) {
      mark(splits.stream().filter(split -> split.unacknowledged).toList());
    }
    return gotRows;
  }

  private void read(List<UnboundedSplit> live) {
    boolean adaptive = job.settings().adaptive();
    int turns = (live.size() - 1) / job.settings().workers() + 1;
    long mostRows =
        adaptive ? Math.max(LEAST_ROWS_PER_SPLIT, MOST_ROWS_PER_WORKER / turns) : Long.MAX_VALUE;
    if (seen != null) {
      seen.age(job.now());
    }
    stage.runEach(
        live,
        split -> stage.lane(split.index),
        (split, lane) -> {
          long deadline = adaptive ? job.uptime + BUDGET_MILLIS / turns : Long.MAX_VALUE - 1;
          long rows = split.read(lane.output(), job, seen, mostRows, deadline);
          lane.tally(stage.step().id()).out += rows;
          if (rows > 0) {
            gotRows = true;
          }
        });
  }

  private void mark(List<UnboundedSplit> some) {
    stage.runEach(
        some, split -> stage.lane(split.index), (split, lane) -> split.mark(job, stage.step()));
  }

  @Override
  public long hold() {
    long hold = splitsAsked == 0 ? Times.START : Times.NEVER;
    for (UnboundedSplit split : splits) {
      hold = Math.min(hold, split.watermark);
    }
    return hold;
  }

  @Override
  public Cause holder() {
    return new Cause(
        Holder.Kind.SOURCE,
        splits.stream()
            .min(Comparator.comparingLong(split -> split.watermark))
            .map(UnboundedSplit::name)
            .orElse("a source that has not started"));
  }

  @Override
  public List<String> positions() {
    return splits.stream().map(UnboundedSplit::position).toList();
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    mark(splits);
    snapshot.head().number(splitsAsked);
    snapshot.head().number(splits.size());
    for (UnboundedSplit split : splits) {
      split.save(snapshot.head());
    }
    if (seen != null) {
      seen.save(snapshot);
    }
  }

  @Override
  public void restore(Saved saved) throws Exception {
    split(saved.head().count());
    Splits.requireSameCount(stage.step(), saved.head().count(), splits.size());
    for (UnboundedSplit split : splits) {
      split.load(saved.head());
    }
    if (seen != null) {
      seen.load(saved);
    }
  }

  @Override
  public void close() throws IOException {
    Splits.closeAll(splits.stream().<Closeable>map(split -> split::close).toList());
  }
}
