package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Plan.Results;
import dev.tidemark.io.aggregate.Aggregate;
import dev.tidemark.io.aggregate.Aggregation;
import dev.tidemark.io.aggregate.Emission;
import dev.tidemark.io.aggregate.Windows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollection.IsBounded;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.WindowingStrategy.AccumulationMode;

/** The step that the {@code aggregate} command is made of: windows, keys and aggregates in one. */
final class AggregateStep {
  private static final List<String> EMISSION_KEYS =
      List.of("mode", "early", "panes", "allowed_lateness");

  private AggregateStep() {}

  static PCollection<Row> expand(Step step) {
    Setting config = step.config();
    Aggregation aggregation = of(config);
    PCollection<Row> results = step.input().apply("Results", aggregation);
    boolean complete =
        config.find("mode").filter(mode -> mode.text().equalsIgnoreCase("complete")).isPresent();
    // The results end with the aggregates, after the columns that identify them.
    List<String> columns = results.getSchema().getFieldNames();
    List<String> identity = columns.subList(0, columns.size() - aggregates(config).size());
    boolean increments =
        results.isBounded() == IsBounded.UNBOUNDED
            && results.getWindowingStrategy().getMode() == AccumulationMode.DISCARDING_FIRED_PANES
            && results.getWindowingStrategy().isModeSpecified();
    step.plan()
        .describe(results, new Results(identity, complete, increments, Windowing.zone(config)));
    return results;
  }

  static Aggregation of(Setting config) {
    config.allow(
        "group_by", "aggregates", "window", "zone", "mode", "early", "panes", "allowed_lateness");
    List<String> keys = config.find("group_by").map(Setting::texts).orElse(List.of());
    Aggregation aggregation = config.blame(() -> Aggregation.of(keys, aggregates(config)));
    Optional<Setting> window = config.find("window");
    if (window.isEmpty()) {
      for (String key : EMISSION_KEYS) {
        if (config.find(key).isPresent()) {
          throw config
              .get(key)
              .mistake(
                  "'" + key + "' needs a 'window'; without one, the input's windowing is kept");
        }
      }
      return aggregation;
    }
    Windows windows = window.get().parse(text -> Windows.parse(text, Windowing.zone(config)));
    return config.blame(() -> aggregation.withWindows(windows).withEmission(emission(config)));
  }

  private static List<Aggregate> aggregates(Setting config) {
    return config
        .find("aggregates")
        .map(list -> list.blame(() -> Aggregate.parseList(String.join(",", list.texts()))))
        .orElseGet(() -> Aggregate.parseList("count"));
  }

  private static Emission emission(Setting config) {
    Emission emission =
        config.find("mode").map(mode -> mode.parse(Emission::parse)).orElseGet(Emission::append);
    for (String key : EMISSION_KEYS) {
      Emission before = emission;
      emission =
          config.find(key).map(value -> value.blame(() -> with(before, key, value))).orElse(before);
    }
    return emission;
  }

  private static Emission with(Emission emission, String key, Setting value) {
    return switch (key) {
      case "early" -> emission.withEarly(value.text());
      case "allowed_lateness" -> emission.withAllowedLateness(Windowing.duration(value));
      case "panes" ->
          value.choice("kind of panes", Map.of("accumulating", false, "discarding", true))
              ? emission.withDiscardingPanes()
              : emission;
      default -> emission;
    };
  }
}
