package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.StateRow;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The phrases that say why: every view takes its wording from here. */
final class Reasons {
  private Reasons() {}

  /** A key in a window: {@code {a, {0 seconds, 10 seconds}}}, or the window alone. */
  static String place(@Nullable Object key, BoundedWindow window) {
    String keyText = Values.key(key);
    return keyText == null ? Times.text(window) : "{" + keyText + ", " + Times.text(window) + "}";
  }

  /** Early, on time or late; null for a row that no trigger fired. */
  static @Nullable String timing(Pane pane) {
    return switch (pane.info().getTiming()) {
      case EARLY -> "early";
      case ON_TIME -> "on time";
      case LATE -> "late";
      case UNKNOWN -> null;
    };
  }

  /** What fired a pane. Under the default trigger a late row does, not the watermark. */
  static String cause(Pane pane) {
    boolean late = pane.info().getTiming() == PaneInfo.Timing.LATE;
    return late && pane.cause().startsWith("the watermark passed")
        ? "a row came after " + pane.cause()
        : pane.cause();
  }

  static String waitsFor(StateRow row, Instant watermark, Instant processingTime) {
    return row.waitsFor().stream()
        .map(wait -> waitsFor(wait, watermark, processingTime))
        .distinct()
        .collect(Collectors.joining("; or "));
  }

  static String waitsFor(PendingTimer timer, Instant watermark, Instant processingTime) {
    return timer.domain() == TimeDomain.EVENT_TIME
        ? forWatermark("the watermark to pass ", timer.time(), watermark)
        : "processing time " + Times.awaited(timer.time(), processingTime);
  }

  /** Who holds a watermark back, to follow "held by". */
  static String holder(Holder holder, BatchReport report, StepNames names) {
    String what =
        switch (holder.kind()) {
          case SOURCE -> "source ";
          case WINDOW -> "an open window of ";
          case TIMER -> "a timer of ";
          case WAITING_ROWS -> "rows that wait in ";
          case NONE -> "nothing";
        };
    String place = openWindow(holder, report).orElse(holder.detail());
    String detail = place.isEmpty() ? "" : " (" + place + ")";
    return holder.kind() == Holder.Kind.NONE ? what : what + names.label(holder.step()) + detail;
  }

  /** The earliest listed window of the holding step that has the held time in it. */
  private static Optional<String> openWindow(Holder holder, BatchReport report) {
    return report.operators().stream()
        .filter(step -> holder.kind() == Holder.Kind.WINDOW && step.name().equals(holder.step()))
        .flatMap(step -> step.state().rows().stream().map(StateRow::window))
        .filter(
            window ->
                window instanceof IntervalWindow interval
                    && !interval.start().isAfter(holder.at())
                    && interval.end().isAfter(holder.at()))
        .min(Comparator.comparing(BoundedWindow::maxTimestamp))
        .map(Times::text);
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static String waitsFor(StateRow.Wait wait, Instant watermark, Instant processingTime) {
    if (wait instanceof StateRow.ForWatermark until) {
      return forWatermark("watermark ", until.time(), watermark);
    }
    if (wait instanceof StateRow.ForExpiry until) {
      return forWatermark("expiry at watermark ", until.time(), watermark);
    }
    if (wait instanceof StateRow.ForProcessingTime until) {
      return "processing time " + Times.awaited(until.time(), processingTime);
    }
    long rows = ((StateRow.ForRows) wait).rows();
    return number(rows) + (rows == 1 ? " more row" : " more rows");
  }

  private static String forWatermark(String lead, Instant time, Instant watermark) {
    return Times.isEnd(time) ? "the end of input" : lead + Times.awaited(time, watermark);
  }
}
