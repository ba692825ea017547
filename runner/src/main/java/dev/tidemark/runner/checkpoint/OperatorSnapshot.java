package dev.tidemark.runner.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import dev.tidemark.runner.plan.Step;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.jspecify.annotations.Nullable;

/** One operator's part of a checkpoint, encoded in memory while the job stands still. */
final class OperatorSnapshot implements Snapshot {
  /** Changes are added to a chain until they outweigh its base by this, or take this many files. */
  private static final long SLACK_BYTES = 64 << 10;

  private static final int MOST_FILES = 256;
  private static final ReportRequest SHOWN =
      new ReportRequest(0, 0, 20, 0, false, step -> true, null);

  private final Output head = new Output();
  private final List<List<byte[]>> runs = Collections.synchronizedList(new ArrayList<>());
  private final List<Block> referred = new ArrayList<>();
  private final StepIdentity identity;
  private final Manifest.Chain before;
  private final long outputWatermark;
  private final long dropped;
  private final CheckpointSummary.Step shown;
  private boolean full;

  OperatorSnapshot(Participant stage, StepIdentity identity, Manifest.Chain before, Probe probe)
      throws IOException {
    this.identity = identity;
    this.before = before;
    this.outputWatermark = stage.outputWatermark();
    this.dropped = probe.dropped.sum();
    this.full =
        (stage.operator().stateSize() == 0 && !stage.step().inputs().isEmpty())
            || before.bytes() > 2 * before.baseBytes() + SLACK_BYTES
            || before.blocks().stream().map(Block::file).distinct().count() >= MOST_FILES;
    stage.operator().snapshot(this);
    this.shown = show(stage);
  }

  private static CheckpointSummary.Step show(Participant stage) {
    Step step = stage.step();
    Sample<StateRow> state =
        stage.operator().describe(step.explained() ? SHOWN : ReportRequest.TOTALS).state();
    // The reader inside a library's source has the positions that its user wants to see.
    boolean reads = step.role() == Step.Role.SOURCE_PART && step.inputs().isEmpty();
    return new CheckpointSummary.Step(
        step.name(),
        step.label(),
        step.role() != Step.Role.USER && !reads,
        Times.instant(step.inputs().isEmpty() ? stage.outputWatermark() : stage.inputWatermark()),
        stage.operator().positions(),
        state.total(),
        state.rows().stream().map(OperatorSnapshot::show).toList());
  }

  private static String show(StateRow row) {
    String window = row.window() instanceof GlobalWindow ? "global" : Words.brief(row.window());
    return "key " + Words.brief(row.key()) + ", window " + window + ": " + Words.brief(row.value());
  }

  @Override
  public Output head() {
    return head;
  }

  @Override
  public boolean full() {
    return full;
  }

  @Override
  public void startOver() {
    full = true;
  }

  @Override
  public Records records() {
    List<byte[]> run = new ArrayList<>();
    runs.add(run);
    return new Records(run::add);
  }

  @Override
  public void refer(Block block) {
    referred.add(block);
  }

  List<Block> referred() {
    return referred;
  }

  boolean hasRecords() {
    return runs.stream().anyMatch(run -> !run.isEmpty());
  }

  /** Appends the records to the checkpoint's state file, which is open if any operator has some. */
  Manifest.Part write(Path file, @Nullable FileChannel channel) throws IOException {
    List<Block> blocks = new ArrayList<>(full ? List.of() : before.blocks());
    long bytes = 0;
    for (List<byte[]> run : runs) {
      for (byte[] block : run) {
        blocks.add(Block.append(file, requireNonNull(channel), block));
        bytes += block.length;
      }
      run.clear();
    }
    boolean base = full || before.blocks().isEmpty();
    Manifest.Chain chain = new Manifest.Chain(blocks, base ? bytes : before.baseBytes());
    return new Manifest.Part(
        identity, outputWatermark, dropped, new Input(head.take()), chain, referred, shown);
  }
}
