package dev.tidemark.runner.flow;

import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import java.io.IOException;
import java.util.List;

/**
 * The first step of a stage: a source, or whatever takes rows from other stages. The job's thread
 * makes every call but {@link #inlet}, and an operator shares its work out through its {@link
 * Stage}.
 */
public interface Operator {
  /** Returns where a lane of an earlier stage puts rows for this one. Any worker may call it. */
  default Receiver inlet(Lane upstream) {
    throw new IllegalStateException("A source has no input");
  }

  /**
   * Takes the batch's input against the watermark of the batch before, then moves to {@code
   * watermark} and fires what is due. Returns whether there was anything to do.
   */
  boolean process(long watermark) throws Exception;

  /** The earliest time that a row still to come may bear, if earlier than the input watermark. */
  default long hold() {
    return Times.NEVER;
  }

  /** What lies behind {@link #hold}. */
  default Cause holder() {
    return new Cause(Holder.Kind.WAITING_ROWS, "rows");
  }

  /** A kind of hold and its place. */
  record Cause(Holder.Kind kind, String detail) {}

  /** Whether so much work is queued that the sources upstream should pause. */
  default boolean congested() {
    return false;
  }

  /** Whether rows wait that only a checkpoint can release. */
  default boolean awaitsCheckpoint() {
    return false;
  }

  /** Called at the end of a batch that ended every bundle. */
  default void snapshot(Snapshot snapshot) throws IOException {}

  /** Called at most once, before the first batch. */
  default void restore(Saved saved) throws Exception {}

  /** How many entries of state there are. It takes no time to speak of. */
  default long stateSize() {
    return 0;
  }

  /** Lists state without changing it, cut and narrowed as asked. */
  default Description describe(ReportRequest request) {
    return new Description(new Sample<>(List.of(), stateSize()), Sample.empty());
  }

  /** An operator's state as the views show it. */
  record Description(Sample<StateRow> state, Sample<PendingTimer> timers) {}

  /** Where each of a source's splits has got to, in words. */
  default List<String> positions() {
    return List.of();
  }

  /** Called once, however the job ended. */
  default void close() throws IOException {}
}
