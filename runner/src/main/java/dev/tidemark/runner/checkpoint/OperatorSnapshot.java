package dev.tidemark.runner.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Snapshot;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operator's part of a checkpoint, encoded in memory while the job stands still. */
final class OperatorSnapshot implements Snapshot {
  private final Output head = new Output();
  private final List<List<byte[]>> runs = Collections.synchronizedList(new ArrayList<>());
  private final List<Block> referred = new ArrayList<>();
  private final StepIdentity identity;
  private final Manifest.Chain before;
  private final long outputWatermark;
  private final long dropped;
  private final CheckpointSummary.Step shown;
  private boolean full;

  OperatorSnapshot(
      Participant stage,
      StepIdentity identity,
      Manifest.Chain before,
      boolean rewrite,
      long dropped)
      throws IOException {
    this.identity = identity;
    this.before = before;
    this.outputWatermark = stage.outputWatermark();
    this.dropped = dropped;
    this.full = rewrite || (stage.operator().stateSize() == 0 && !stage.step().inputs().isEmpty());
    stage.operator().snapshot(this);
    this.shown = Summaries.of(stage);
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
