package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.CheckpointException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joda.time.Instant;

/**
 * What a checkpoint holds, in words. It can be read without the job, and while the job runs.
 *
 * @param batch the number of the next batch
 * @param finished whether the job had reached its end
 */
public record CheckpointSummary(
    long id, int format, long batch, Instant time, boolean finished, long bytes, List<Step> steps) {

  /**
   * One source or operator.
   *
   * @param internal whether it is part of a library's source, sink or side input
   * @param watermark its input watermark, or a source's own
   * @param positions where a source's splits had got to
   * @param firstRows some of its state rows, earliest window first
   */
  public record Step(
      String name,
      String label,
      boolean internal,
      Instant watermark,
      List<String> positions,
      long stateRows,
      List<String> firstRows) {}

  /** Whether a job would resume from this directory. */
  public static boolean exists(Path directory) {
    return Files.isDirectory(directory) && CheckpointDirectory.read(directory).id() > 0;
  }

  /** Reads a checkpoint, and checks every block of it. */
  public static CheckpointSummary read(Path directory) {
    if (!exists(directory)) {
      throw new CheckpointException(directory + " holds no checkpoint");
    }
    Manifest manifest = CheckpointDirectory.readChecked(directory);
    return new CheckpointSummary(
        manifest.id(),
        Manifest.FORMAT,
        manifest.batch(),
        Instant.ofEpochMilli(manifest.time()),
        manifest.finished(),
        manifest.blocks().mapToLong(Block::length).sum(),
        manifest.parts().stream().map(Manifest.Part::shown).toList());
  }
}
