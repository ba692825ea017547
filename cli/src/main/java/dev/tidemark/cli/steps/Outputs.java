package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** What a step gives the steps after it, by name. */
record Outputs(Map<String, PCollection<Row>> named) {
  /** The output that a step's bare name refers to. */
  static final String MAIN = "output";

  static final Outputs NONE = new Outputs(Map.of());

  static Outputs of(PCollection<Row> rows) {
    return new Outputs(Map.of(MAIN, rows));
  }

  /** The main output; {@code reference} is the place that asks for it. */
  PCollection<Row> main(Setting reference, String step) {
    if (named.isEmpty()) {
      throw reference.mistake(step + " has no output to read");
    }
    if (named.size() == 1) {
      return named.values().iterator().next();
    }
    if (!named.containsKey(MAIN)) {
      throw reference.mistake(
          "name one output of %s, such as %1$s.%s"
              .formatted(step, named.keySet().iterator().next()));
    }
    return get(reference, MAIN);
  }

  PCollection<Row> get(Setting reference, String name) {
    PCollection<Row> rows = named.get(name);
    if (rows == null) {
      throw reference.unknown("output", name, named.keySet());
    }
    return rows;
  }

  Outputs mapMain(UnaryOperator<PCollection<Row>> change) {
    Map<String, PCollection<Row>> changed = new LinkedHashMap<>(named);
    changed.computeIfPresent(MAIN, (name, rows) -> change.apply(rows));
    return new Outputs(changed);
  }
}
