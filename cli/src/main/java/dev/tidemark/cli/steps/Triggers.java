package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.transforms.windowing.AfterAll;
import org.apache.beam.sdk.transforms.windowing.AfterEach;
import org.apache.beam.sdk.transforms.windowing.AfterFirst;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterSynchronizedProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Trigger.OnceTrigger;

/** Reads a trigger: a kind's name, or a mapping from that name to its argument. */
final class Triggers {
  private static final List<String> KINDS =
      List.of(
          "default",
          "never",
          "after_watermark",
          "after_count",
          "after_processing_time",
          "after_synchronized_processing_time",
          "repeatedly",
          "after_first",
          "after_all",
          "after_each",
          "or_finally");

  private Triggers() {}

  static Trigger parse(Setting spec) {
    if (!spec.isMapping()) {
      return ofKind(spec.text(), Setting.mapping(spec.place(), Map.of()));
    }
    if (spec.entries().size() != 1) {
      throw spec.mistake("a trigger has one kind; join several with after_first or after_all");
    }
    Map.Entry<String, Setting> only = spec.entries().entrySet().iterator().next();
    return only.getValue().blame(() -> ofKind(only.getKey(), only.getValue()));
  }

  private static Trigger ofKind(String kind, Setting argument) {
    return switch (kind) {
      case "default" -> DefaultTrigger.of();
      case "never" -> Never.ever();
      case "after_watermark" -> afterWatermark(argument.allow("early", "late"));
      case "after_count" -> AfterPane.elementCountAtLeast(argument.count());
      case "after_processing_time" -> afterProcessingTime(argument);
      case "after_synchronized_processing_time" -> AfterSynchronizedProcessingTime.ofFirstElement();
      case "repeatedly" -> Repeatedly.forever(parse(argument));
      case "after_first" ->
          AfterFirst.of(several(argument).stream().<Trigger>map(Triggers::once).toList());
      case "after_all" ->
          AfterAll.of(several(argument).stream().<Trigger>map(Triggers::once).toList());
      case "after_each" ->
          AfterEach.inOrder(several(argument).stream().map(Triggers::parse).toList());
      case "or_finally" ->
          parse(argument.allow("trigger", "until").get("trigger"))
              .orFinally(once(argument.get("until")));
      default -> throw argument.unknown("trigger", kind, KINDS);
    };
  }

  private static Trigger afterWatermark(Setting firings) {
    Optional<OnceTrigger> early = firings.find("early").map(Triggers::once);
    Optional<OnceTrigger> late = firings.find("late").map(Triggers::once);
    if (early.isEmpty()) {
      return late.<Trigger>map(AfterWatermark.pastEndOfWindow()::withLateFirings)
          .orElseGet(AfterWatermark::pastEndOfWindow);
    }
    var withEarly = AfterWatermark.pastEndOfWindow().withEarlyFirings(early.get());
    return late.map(withEarly::withLateFirings).orElse(withEarly);
  }

  private static Trigger afterProcessingTime(Setting argument) {
    AfterProcessingTime first = AfterProcessingTime.pastFirstElementInPane();
    if (!argument.isMapping()) {
      return first.plusDelayOf(Windowing.duration(argument));
    }
    AfterProcessingTime delayed =
        argument
            .allow("delay", "align")
            .find("delay")
            .map(Windowing::duration)
            .map(first::plusDelayOf)
            .orElse(first);
    return argument.find("align").map(Windowing::duration).map(delayed::alignedTo).orElse(delayed);
  }

  private static List<Setting> several(Setting argument) {
    if (argument.items().size() < 2) {
      throw argument.mistake("expected a list of two or more triggers");
    }
    return argument.items();
  }

  private static OnceTrigger once(Setting spec) {
    if (parse(spec) instanceof OnceTrigger trigger) {
      return trigger;
    }
    throw spec.mistake(
        "this needs a trigger that fires once, such as after_count or after_processing_time");
  }
}
