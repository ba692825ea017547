package dev.tidemark.runner.inspect;

import java.util.List;
import org.joda.time.Instant;

/**
 * What one stateful step did in one batch, and what it holds afterwards.
 *
 * @param name the step's {@link JobGraph.Node#name() name}
 * @param watermark the input watermark after the batch
 * @param holder what keeps that watermark from moving on
 * @param dropped late rows, one for each window that a row missed
 * @param state logical (key, window) rows; if none were asked for, or they come from a sample, the
 *     total counts stored entries, which may be slices or partial results
 * @param arrivals event times of some of the rows that arrived
 */
public record OperatorReport(
    String name,
    Instant watermark,
    Holder holder,
    Sample<Pane> panes,
    Sample<DroppedRow> dropped,
    Sample<Merge> merges,
    Sample<StateRow> state,
    Sample<PendingTimer> timers,
    List<Instant> arrivals) {}
