package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.Durations;
import dev.tidemark.io.aggregate.Windows;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;

/** The {@code windowing} of a step, a group or a WindowInto. */
final class Windowing {
  private Windowing() {}

  /** WindowInto takes its {@code windowing} beside its type or inside its config. */
  static Setting configOf(Node windowInto) {
    return windowInto
        .spec
        .find("windowing")
        .map(own -> Setting.mapping(windowInto.config().allow().place(), Map.of("windowing", own)))
        .orElseGet(windowInto::config);
  }

  static PCollection<Row> step(Step step) {
    return apply("Windows", step.config().allow("windowing").get("windowing"), step.input());
  }

  static PCollection<Row> apply(String name, Setting spec, PCollection<Row> rows) {
    Windows windows = spec.blame(() -> windows(spec));
    Optional<Trigger> trigger = spec.find("trigger").map(Triggers::parse);
    Duration lateness =
        spec.find("allowed_lateness").map(Windowing::duration).orElse(Duration.ZERO);
    boolean accumulating =
        spec.find("accumulation")
            .map(mode -> mode.choice("mode", Map.of("accumulating", true, "discarding", false)))
            .orElse(true);
    return spec.blame(
        () ->
            rows.apply(
                    name,
                    windows.<Row>assign(
                        into -> {
                          Window<Row> window =
                              into.triggering(trigger.orElseGet(DefaultTrigger::of))
                                  .withAllowedLateness(lateness);
                          return accumulating
                              ? window.accumulatingFiredPanes()
                              : window.discardingFiredPanes();
                        }))
                .setCoder(rows.getCoder()));
  }

  /**
   * A length of time such as {@code 90s}, {@code 1.5h} or {@code 1h30m}; a bare number is seconds.
   */
  static Duration duration(Setting spec) {
    return spec.parse(text -> Durations.parse(text.matches("[\\d.]+") ? text + "s" : text));
  }

  static ZoneId zone(Setting config) {
    return config.find("zone").map(zone -> zone.parse(ZoneId::of)).orElse(ZoneOffset.UTC);
  }

  private static Windows windows(Setting spec) {
    Setting type = spec.get("type");
    List<String> keys =
        new ArrayList<>(List.of("type", "trigger", "allowed_lateness", "accumulation"));
    keys.addAll(
        type.choice(
            "window type",
            Map.of(
                "global", List.of(),
                "fixed", List.of("size", "offset"),
                "sliding", List.of("size", "period", "offset"),
                "sessions", List.of("gap"),
                "day", List.of("zone"),
                "week", List.of("zone"),
                "month", List.<String>of("zone"))));
    spec.allow(keys);
    Duration offset = spec.find("offset").map(Windowing::duration).orElse(Duration.ZERO);
    return switch (type.text().toLowerCase(Locale.ROOT)) {
      case "fixed" -> Windows.fixed(duration(spec.get("size")), offset);
      case "sliding" ->
          Windows.sliding(duration(spec.get("size")), duration(spec.get("period")), offset);
      case "sessions" -> Windows.sessions(duration(spec.get("gap")));
      default -> Windows.parse(type.text(), zone(spec));
    };
  }
}
