package dev.tidemark.io.aggregate;

import dev.tidemark.io.Durations;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** When the results of a stream come out. */
public final class Emission implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Duration FOR_EVER =
      Duration.millis(BoundedWindow.TIMESTAMP_MAX_VALUE.getMillis());

  private enum Mode {
    APPEND,
    UPDATE,
    COMPLETE
  }

  private final Mode mode;
  private final Trigger.@Nullable OnceTrigger early;
  private final boolean discarding;
  private final Duration lateness;

  private Emission(
      Mode mode, Trigger.@Nullable OnceTrigger early, boolean discarding, Duration lateness) {
    this.mode = mode;
    this.early = early;
    this.discarding = discarding;
    this.lateness = lateness;
  }

  /** A result when the watermark passes its window, and again for each batch with late rows. */
  public static Emission append() {
    return new Emission(Mode.APPEND, null, false, Duration.ZERO);
  }

  /** The result so far, after each batch that changed it. */
  public static Emission update() {
    return new Emission(Mode.UPDATE, null, false, Duration.ZERO);
  }

  /** As {@link #update}, and no row is ever too late. */
  public static Emission complete() {
    return new Emission(Mode.COMPLETE, null, false, FOR_EVER);
  }

  public static Emission parse(String mode) {
    return switch (mode.toLowerCase(Locale.ROOT)) {
      case "append" -> append();
      case "update" -> update();
      case "complete" -> complete();
      default ->
          throw new IllegalArgumentException(
              "unknown mode '" + mode + "': use append, update or complete");
    };
  }

  /** Adds results before the window closes: after a processing time, or {@code 100rows}. */
  public Emission withEarly(String every) {
    requireAppend("--early");
    Matcher rows = Pattern.compile("(\\d{1,9}) ?rows?").matcher(every.strip());
    if (!rows.matches()) {
      return new Emission(
          mode,
          AfterProcessingTime.pastFirstElementInPane().plusDelayOf(Durations.parse(every)),
          discarding,
          lateness);
    }
    int count = Integer.parseInt(rows.group(1));
    if (count == 0) {
      throw new IllegalArgumentException("an early result needs at least 1 row");
    }
    return new Emission(mode, AfterPane.elementCountAtLeast(count), discarding, lateness);
  }

  /** Makes each result cover only the rows since its window's last one. */
  public Emission withDiscardingPanes() {
    requireAppend("--panes discarding");
    return new Emission(mode, early, true, lateness);
  }

  /** Keeps a window open to late rows for this long after the watermark has passed it. */
  public Emission withAllowedLateness(Duration allowed) {
    if (mode == Mode.COMPLETE) {
      throw new IllegalArgumentException(
          "--mode complete keeps every late row, so it takes no --allowed-lateness");
    }
    return new Emission(mode, early, discarding, allowed);
  }

  <T> Window<T> configure(Window<T> window, boolean global) {
    Trigger trigger;
    if (mode != Mode.APPEND) {
      trigger = Repeatedly.forever(AfterPane.elementCountAtLeast(1));
    } else if (early == null) {
      // Beam refuses its default trigger in the global window, but a replay does reach the end.
      trigger =
          global
              ? AfterWatermark.pastEndOfWindow().withLateFirings(AfterPane.elementCountAtLeast(1))
              : DefaultTrigger.of();
    } else {
      trigger =
          AfterWatermark.pastEndOfWindow()
              .withEarlyFirings(early)
              .withLateFirings(AfterPane.elementCountAtLeast(1));
    }
    Window<T> triggered = window.triggering(trigger).withAllowedLateness(lateness);
    if (discarding || mode != Mode.APPEND) {
      // With no new rows, a closing window has nothing to add.
      triggered = triggered.withOnTimeBehavior(Window.OnTimeBehavior.FIRE_IF_NON_EMPTY);
    }
    return discarding ? triggered.discardingFiredPanes() : triggered.accumulatingFiredPanes();
  }

  private void requireAppend(String flag) {
    if (mode != Mode.APPEND) {
      throw new IllegalArgumentException(
          "--mode "
              + mode.name().toLowerCase(Locale.ROOT)
              + " gives the whole result after every batch, so it takes no "
              + flag);
    }
  }
}
