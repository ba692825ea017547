package dev.tidemark.runner.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.Merge;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.StateRow;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A batch as one JSON object: a line of a trace, and all that the dashboard's page is told.
 *
 * <p>Users keep traces. Fields may be added; any other change needs a new {@link #VERSION}, and the
 * dashboard must go on reading the old ones.
 */
public final class TraceFormat implements Format {
  /** The version that every line carries. */
  public static final int VERSION = 1;

  private final JobGraph graph;
  private final StepNames names;
  private boolean first = true;

  /** Encodes the batches of one job. */
  public TraceFormat(JobGraph graph) {
    this.graph = graph;
    this.names = new StepNames(graph);
  }

  @Override
  public String print(BatchReport report, List<CheckpointReport> checkpoints) {
    ObjectNode line = batch(report);
    if (!checkpoints.isEmpty()) {
      line.putArray("checkpoints").addAll(checkpoints.stream().map(this::checkpoint).toList());
    }
    if (first) {
      line.set("job", job());
      first = false;
    }
    return JsonCells.write(line) + "\n";
  }

  /** The job's name and graph. */
  public ObjectNode job() {
    ObjectNode job = object().put("name", graph.jobName()).put("unbounded", graph.unbounded());
    ArrayNode steps = job.putArray("steps");
    for (JobGraph.Node node : graph.steps()) {
      ObjectNode step = steps.addObject().put("step", node.name()).put("name", node.label());
      step.put("kind", lowerCase(node.kind())).put("internal", node.internal());
      node.inputs().forEach(step.putArray("inputs")::add);
    }
    return job;
  }

  /** One batch, without the job and the checkpoints. */
  public ObjectNode batch(BatchReport report) {
    ObjectNode line = object().put("batch", report.batch());
    ArrayNode written = line.putArray("written");
    ArrayNode operators = line.putArray("operators");
    ArrayNode writers = line.putArray("writers");
    report.written().forEach(rows -> writers.add(writer(rows, written)));
    report.operators().forEach(step -> operators.add(operator(step, report)));
    ArrayNode steps = line.putArray("steps");
    for (BatchReport.StepStats stats : report.steps()) {
      ObjectNode step = steps.addObject().put("step", stats.name());
      step.put("rowsIn", stats.rowsIn()).put("rowsOut", stats.rowsOut());
      step.put("busyMillis", stats.busyMillis()).put("watermark", time(stats.watermark()));
    }
    return line.put("time", time(report.processingTime())).put("version", VERSION);
  }

  /** One checkpoint. */
  public ObjectNode checkpoint(CheckpointReport report) {
    return object()
        .put("id", report.id())
        .put("batch", report.batch())
        .put("time", time(report.time()))
        .put("bytes", report.bytes())
        .put("pauseMillis", report.pauseMillis())
        .put("writeMillis", report.writeMillis());
  }

  /** Adds one step's rows to {@code written}, and returns the entry that says whose they are. */
  private ObjectNode writer(BatchReport.Written rows, ArrayNode written) {
    ObjectNode writer = named(rows.step()).put("rows", rows.rows().total());
    ArrayNode timings = writer.putArray("timings");
    Set<String> keyColumns = new LinkedHashSet<>();
    for (Pane pane : RowOrder.panes(rows.rows())) {
      ObjectNode row = window(written.addObject(), pane.window());
      Columns columns = Columns.of(pane);
      columns.cells().forEach((name, value) -> row.set(name, JsonCells.of(value)));
      columns.cells().keySet().stream().limit(columns.keys()).forEach(keyColumns::add);
      timings.add(Reasons.timing(pane));
    }
    keyColumns.forEach(writer.putArray("keyColumns")::add);
    return writer;
  }

  private ObjectNode operator(OperatorReport report, BatchReport batch) {
    Instant processingTime = batch.processingTime();
    ObjectNode step = named(report.name()).put("watermark", time(report.watermark()));
    step.put("dropped", report.dropped().total()).put("stateRows", report.state().total());
    ArrayNode state = step.putArray("state");
    for (StateRow row : RowOrder.state(report.state())) {
      state.add(
          place(row.key(), row.window())
              .put("value", Values.content(row.value()))
              .put("waitsFor", Reasons.waitsFor(row, report.watermark(), processingTime)));
    }
    step.set("holder", holder(report.holder(), batch));
    ArrayNode panes = step.put("paneCount", report.panes().total()).putArray("panes");
    RowOrder.panes(report.panes()).forEach(pane -> panes.add(pane(pane)));
    ArrayNode drops = step.putArray("drops");
    RowOrder.dropped(report.dropped()).forEach(row -> drops.add(drop(row)));
    ArrayNode merges = step.put("mergeCount", report.merges().total()).putArray("merges");
    RowOrder.merges(report.merges()).forEach(merge -> merges.add(merge(merge)));
    ArrayNode timers = step.put("timerCount", report.timers().total()).putArray("timers");
    for (PendingTimer timer : RowOrder.timers(report.timers())) {
      timers.add(
          place(timer.key(), timer.window())
              .put("id", timer.id())
              .put("domain", lowerCase(timer.domain()))
              .put("time", time(timer.time()))
              .put("waitsFor", Reasons.waitsFor(timer, report.watermark(), processingTime)));
    }
    ArrayNode arrivals = step.putArray("arrivals");
    report.arrivals().stream().sorted().forEach(arrival -> arrivals.add(time(arrival)));
    return step;
  }

  private @Nullable ObjectNode holder(Holder holder, BatchReport batch) {
    return holder.kind() == Holder.Kind.NONE
        ? null
        : named(holder.step())
            .put("kind", lowerCase(holder.kind()))
            .put("detail", holder.detail())
            .put("text", Reasons.holder(holder, batch, names));
  }

  private static ObjectNode pane(Pane pane) {
    return place(pane.key(), pane.window())
        .put("value", Values.content(pane.value()))
        .put("time", time(pane.timestamp()))
        .put("timing", Reasons.timing(pane))
        .put("index", pane.info().getIndex())
        .put("cause", Reasons.cause(pane));
  }

  private static ObjectNode drop(DroppedRow row) {
    return place(row.key(), row.window())
        .put("value", row.value() == null ? "" : Values.labelled(row.value()))
        .put("time", time(row.timestamp()))
        .put("watermark", time(row.watermark()));
  }

  private static ObjectNode merge(Merge merge) {
    ObjectNode merged = place(merge.key(), merge.into());
    ArrayNode from = merged.putArray("from");
    merge.from().forEach(window -> window(from.addObject(), window));
    return merged;
  }

  private ObjectNode named(String step) {
    return object().put("name", names.label(step)).put("step", step);
  }

  private static ObjectNode place(@Nullable Object key, BoundedWindow window) {
    return window(object().put("key", Values.key(key)), window);
  }

  private static ObjectNode window(ObjectNode row, BoundedWindow window) {
    if (window instanceof IntervalWindow interval) {
      return row.put("window_start", time(interval.start()))
          .put("window_end", time(interval.end()));
    }
    row.putNull("window_start").putNull("window_end");
    return window instanceof GlobalWindow ? row : row.put("window", Times.text(window));
  }

  private static @Nullable String time(Instant time) {
    return Times.isStart(time) ? null : Times.iso(time);
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
