package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;

import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.JobFailure;
import dev.tidemark.cli.job.Setting;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;

/** LogForTesting and AssertEqual. Both pass their input on. */
final class TestingSteps {
  private TestingSteps() {}

  static PCollection<Row> log(Step step) {
    Setting config = step.config().allow("level", "prefix");
    String prefix = config.find("prefix").map(Setting::text).orElse("");
    boolean shown =
        config
            .find("level")
            .map(
                level -> level.choice("level", Map.of("debug", false, "info", true, "error", true)))
            .orElse(true);
    return step.input()
        .apply(
            "Log",
            MapElements.into(TypeDescriptors.rows())
                .via(
                    (Row row) -> {
                      if (shown) {
                        System.err.println(prefix + Values.show(row));
                      }
                      return row;
                    }))
        .setRowSchema(step.schema());
  }

  /** Compares once the input has ended, across all windows. */
  static PCollection<Row> assertEqual(Step step) {
    Setting elements = step.config().allow("elements").get("elements");
    Schema schema = step.schema();
    List<String> expected =
        Literals.asRows(elements).stream()
            .map(element -> text(Literals.row(element, schema)))
            .toList();
    PCollection<String> actual =
        step.input()
            .apply("Text", MapElements.into(TypeDescriptors.strings()).via(TestingSteps::text))
            .apply("One window", untilTheEnd());
    // Without a row of its own, the group of an empty input would never be checked.
    PCollection<String> marker =
        step.begin().apply("Marker", Create.of("")).apply("Marker's window", untilTheEnd());
    PCollectionList.of(actual)
        .and(marker)
        .apply("Both", Flatten.pCollections())
        .apply("One key", WithKeys.of(""))
        .apply("All rows", GroupByKey.create())
        .apply("Compare", ParDo.of(new Compare(elements.place(), expected)));
    return step.input();
  }

  private static Window<String> untilTheEnd() {
    return Window.<String>into(new GlobalWindows())
        .triggering(Never.ever())
        .withAllowedLateness(Duration.ZERO)
        .withTimestampCombiner(TimestampCombiner.END_OF_WINDOW)
        .discardingFiredPanes();
  }

  /** JSON in which 1.50 and 1.5 are the same. */
  private static String text(Row row) {
    return Values.show((Row) requireNonNull(Values.canonical(row)));
  }

  private static final class Compare extends DoFn<KV<String, Iterable<String>>, Void> {
    private static final int MOST_SHOWN = 5;

    private final String place;
    private final List<String> expected;

    Compare(String place, List<String> expected) {
      this.place = place;
      this.expected = expected;
    }

    @ProcessElement
    public void process(@Element KV<String, Iterable<String>> group) {
      Map<String, Integer> surplus = new TreeMap<>(Map.of("", -1));
      group.getValue().forEach(row -> surplus.merge(row, 1, Integer::sum));
      expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
      List<String> differences =
          surplus.entrySet().stream()
              .filter(row -> row.getValue() != 0)
              .map(row -> (row.getValue() > 0 ? "unexpected " : "missing ") + row.getKey())
              .toList();
      if (!differences.isEmpty()) {
        String more =
            differences.size() > MOST_SHOWN
                ? "; and " + (differences.size() - MOST_SHOWN) + " more"
                : "";
        throw new JobFailure(
            place
                + ": the rows differ: "
                + String.join("; ", differences.stream().limit(MOST_SHOWN).toList())
                + more,
            null);
      }
    }
  }
}
