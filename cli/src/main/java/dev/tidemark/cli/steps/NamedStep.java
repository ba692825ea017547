package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.BadRowException;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** Gathers the transforms of one step under the step's name, which the views then show. */
final class NamedStep extends PTransform<PCollectionRowTuple, PCollectionRowTuple> {
  private final transient Supplier<Outputs> body;

  private NamedStep(Supplier<Outputs> body) {
    this.body = body;
  }

  /** Expands a step, and reports what Beam or a source refuses as a mistake at {@code place}. */
  static Outputs apply(String name, Setting place, Step step, Function<Step, Outputs> expansion) {
    PCollectionRowTuple inputs =
        tuple(PCollectionRowTuple.empty(step.plan().pipeline()), step.inputs());
    try {
      return new Outputs(inputs.apply(name, new NamedStep(() -> expansion.apply(step))).getAll());
    } catch (BadRowException e) {
      throw e;
    } catch (InputException | IllegalArgumentException | IllegalStateException e) {
      throw place.mistake(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public PCollectionRowTuple expand(PCollectionRowTuple inputs) {
    return tuple(PCollectionRowTuple.empty(inputs.getPipeline()), body.get().named());
  }

  private static PCollectionRowTuple tuple(
      PCollectionRowTuple empty, Map<String, PCollection<Row>> named) {
    PCollectionRowTuple all = empty;
    for (Map.Entry<String, PCollection<Row>> entry : named.entrySet()) {
      all = all.and(entry.getKey(), entry.getValue());
    }
    return all;
  }
}
