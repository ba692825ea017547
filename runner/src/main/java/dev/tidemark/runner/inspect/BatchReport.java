package dev.tidemark.runner.inspect;

import java.util.List;
import org.joda.time.Instant;

/**
 * What one batch did. Keys and values are the pipeline's own objects, or copies where they are
 * state: read them, never change them.
 *
 * @param batch counts the batches that were not idle, from 0; an idle one bears the next number
 * @param idle whether no row was read, no watermark moved and nothing fired
 * @param written the output of each branch's last stateful step, or what reached its leaf if it has
 *     none; the steps inside a library's sink do not count
 * @param operators the stateful steps in order, but for internal ones
 * @param steps running totals for every step, if asked for
 */
public record BatchReport(
    long batch,
    Instant processingTime,
    boolean idle,
    List<Written> written,
    List<OperatorReport> operators,
    List<StepStats> steps) {

  /** The rows that one step wrote. */
  public record Written(String step, Sample<Pane> rows) {}

  /**
   * Totals of one step since this process started the job.
   *
   * @param busyMillis the time that workers spent in the step, found by sampling
   * @param watermark the step's output watermark
   */
  public record StepStats(
      String name, long rowsIn, long rowsOut, long busyMillis, Instant watermark) {}
}
