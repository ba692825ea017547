package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.Merge;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.StateRow;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lines under the box that say, for one step, why things happened and what it waits for. */
final class Explanation {
  private static final int MAX_VALUE = 60;

  private final OperatorReport step;
  private final BatchReport report;
  private final StepNames names;

  Explanation(OperatorReport step, BatchReport report, StepNames names) {
    this.step = step;
    this.report = report;
    this.names = names;
  }

  String text() {
    List<StateRow> waiting =
        RowOrder.state(step.state()).stream()
            .map(this::withoutTimers)
            .filter(row -> !row.waitsFor().isEmpty())
            .toList();
    String lines =
        lines("dropped", RowOrder.dropped(step.dropped()), step.dropped().total(), this::dropped)
            + lines("merged", RowOrder.merges(step.merges()), step.merges().total(), this::merged)
            + lines("fired", RowOrder.panes(step.panes()), step.panes().total(), this::fired)
            + lines("waiting", waiting, waiting.size(), this::waiting)
            + lines("timer", RowOrder.timers(step.timers()), step.timers().total(), this::timer)
            + held();
    return lines.isEmpty() ? "" : Glyphs.escape(names.label(step.name())) + "\n" + lines;
  }

  /** Timers have lines of their own, which leaves a DoFn's window only its expiry to wait for. */
  private StateRow withoutTimers(StateRow row) {
    if (step.timers().total() == 0) {
      return row;
    }
    List<StateRow.Wait> expiry =
        row.waitsFor().stream()
            .filter(wait -> wait instanceof StateRow.ForExpiry end && !Times.isEnd(end.time()))
            .toList();
    return new StateRow(row.key(), row.window(), row.value(), expiry);
  }

  private String dropped(DroppedRow row) {
    return "%s: row%s at %s; watermark %s had closed the window"
        .formatted(
            Reasons.place(row.key(), row.window()),
            row.value() == null ? "" : " " + Glyphs.fit(Values.labelled(row.value()), MAX_VALUE),
            Times.text(row.timestamp()),
            Times.text(row.watermark()));
  }

  private String merged(Merge merge) {
    return Reasons.place(merge.key(), merge.into())
        + ": from "
        + merge.from().stream().map(Times::text).collect(Collectors.joining(" + "));
  }

  private String fired(Pane pane) {
    String timing = Reasons.timing(pane);
    return Reasons.place(pane.key(), pane.window())
        + " = "
        + Glyphs.fit(Values.content(pane.value()), MAX_VALUE)
        + (timing == null
            ? ": at " + Times.text(pane.timestamp())
            : ": " + timing + ", pane " + pane.info().getIndex())
        + (pane.cause().isEmpty() ? "" : " (" + Reasons.cause(pane) + ")");
  }

  private String waiting(StateRow row) {
    return Reasons.place(row.key(), row.window())
        + ": for "
        + Reasons.waitsFor(row, step.watermark(), report.processingTime());
  }

  private String timer(PendingTimer timer) {
    return "%s: '%s' waits for %s"
        .formatted(
            Reasons.place(timer.key(), timer.window()),
            timer.id(),
            Reasons.waitsFor(timer, step.watermark(), report.processingTime()));
  }

  private String held() {
    return step.holder().kind() == Holder.Kind.NONE
        ? ""
        : line(
            "held",
            "at %s by %s"
                .formatted(
                    Times.text(step.watermark()), Reasons.holder(step.holder(), report, names)));
  }

  private static <T> String lines(String tag, List<T> rows, long total, Function<T, String> text) {
    String listed =
        rows.stream().map(row -> line(tag, text.apply(row))).collect(Collectors.joining());
    return total > rows.size()
        ? listed + line(tag, Reasons.number(total - rows.size()) + " more, not listed")
        : listed;
  }

  private static String line(String tag, String text) {
    return "  " + tag + " ".repeat(9 - tag.length()) + Glyphs.escape(text) + "\n";
  }
}
