package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.plan.Work;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.FileBasedSource;

/** Reads a bounded source, a few splits at a time, yielding when the batch's budget is spent. */
public final class BoundedRead implements Operator {
  private static final long BUDGET_MILLIS = 50;
  private static final int MOST_ROWS = 1 << 16;
  private static final int SPLITS_PER_WORKER = 4;
  private static final long LARGEST_SPLIT_BYTES = 32 << 20;
  private static final int MOST_SPLITS_IN_A_BATCH = 256;

  private final Stage stage;
  private final JobContext job;
  private final BoundedSource<Object> source;
  private final Deque<BoundedSplit> ahead = new ArrayDeque<>();
  private List<BoundedSplit> splits = List.of();

  /** 0 until the source has been split. */
  private long splitBytes;

  private volatile boolean full;

  public BoundedRead(Stage stage, Work.ReadBounded work) {
    this.stage = stage;
    this.job = stage.job();
    this.source = work.source();
    job.boundedLeftBefore = true;
  }

  @Override
  public boolean process(long watermark) {
    if (hold() == Times.NEVER || job.paused) {
      return false;
    }
    boolean reading = !stage.throttled();
    if (splitBytes == 0) {
      stage.runAnywhere(List.of(source), (whole, lane) -> split(splitBytes(whole)));
      ahead.addAll(splits);
    }
    if (reading) {
      read();
    }
    if (!ahead.isEmpty()) {
      job.backlog = true;
      job.boundedLeft = true;
    }
    return reading;
  }

  private long splitBytes(BoundedSource<Object> whole) throws Exception {
    long size = whole.getEstimatedSizeBytes(job.options());
    long share = size / ((long) SPLITS_PER_WORKER * job.settings().workers());
    return size <= 0 ? LARGEST_SPLIT_BYTES : Math.min(Math.max(1, share), LARGEST_SPLIT_BYTES);
  }

  private void split(long bytes) throws Exception {
    List<BoundedSource<Object>> parts = new ArrayList<>(source.split(bytes, job.options()));
    if (parts.stream().allMatch(FileBasedSource.class::isInstance)) {
      // A directory may list its files in another order after a restart.
      parts.sort(Comparator.comparing(part -> ((FileBasedSource<?>) part).getFileOrPatternSpec()));
    }
    Coder<Object> coder = stage.step().output().coder();
    splits = parts.stream().map(part -> new BoundedSplit(part, coder)).toList();
    splitBytes = bytes;
  }

  private void read() {
    List<BoundedSplit> turn = new ArrayList<>();
    while (!ahead.isEmpty() && turn.size() < MOST_SPLITS_IN_A_BATCH) {
      turn.add(ahead.remove());
    }
    long deadline = job.uptime + BUDGET_MILLIS;
    full = false;
    stage.runAnywhere(
        turn,
        (split, lane) -> {
          if ((!full && job.uptime <= deadline) || stage.blocked()) {
            int rows = split.read(lane.output(), job, MOST_ROWS, deadline);
            lane.tally(stage.step().id()).out += rows;
            if (rows == MOST_ROWS) {
              full = true;
            }
          }
        });
    for (int i = turn.size() - 1; i >= 0; i--) {
      if (!turn.get(i).done) {
        ahead.addFirst(turn.get(i));
      }
    }
  }

  @Override
  public long hold() {
    return splitBytes == 0 || !ahead.isEmpty() ? Times.START : Times.NEVER;
  }

  @Override
  public Cause holder() {
    return new Cause(Holder.Kind.SOURCE, "input that is still being read");
  }

  @Override
  public List<String> positions() {
    long rows = splits.stream().mapToLong(split -> split.consumed).sum();
    return List.of(
        (splits.size() - ahead.size())
            + " of "
            + splits.size()
            + " splits and "
            + rows
            + " rows read");
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    Output out = snapshot.head();
    out.number(splitBytes);
    out.number(ahead.isEmpty() ? 0 : splits.size());
    for (BoundedSplit split : ahead.isEmpty() ? List.<BoundedSplit>of() : splits) {
      split.save(out);
    }
  }

  @Override
  public void restore(Saved saved) throws Exception {
    splitBytes = saved.head().number();
    int count = saved.head().count();
    if (count == 0) {
      return;
    }
    split(splitBytes);
    Splits.requireSameCount(stage.step(), count, splits.size());
    for (BoundedSplit split : splits) {
      split.load(saved.head());
      if (!split.done) {
        ahead.add(split);
      }
    }
  }

  @Override
  public void close() throws IOException {
    Splits.closeAll(splits.stream().<Closeable>map(split -> split::close).toList());
  }
}
