package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import dev.tidemark.runner.plan.Step;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;

/** Puts a stage into the words that {@code tidemark state} prints. */
final class Summaries {
  private static final ReportRequest SHOWN =
      new ReportRequest(0, 0, 20, 0, false, step -> true, null);

  private Summaries() {}

  static CheckpointSummary.Step of(Participant stage) {
    Step step = stage.step();
    Sample<StateRow> state =
        stage.operator().describe(step.explained() ? SHOWN : ReportRequest.TOTALS).state();
    // The reader inside a library's source has the positions that its user wants to see.
    boolean reads = step.role() == Step.Role.SOURCE_PART && step.inputs().isEmpty();
    return new CheckpointSummary.Step(
        step.name(),
        step.label(),
        step.role() != Step.Role.USER && !reads,
        Times.instant(step.inputs().isEmpty() ? stage.outputWatermark() : stage.inputWatermark()),
        stage.operator().positions(),
        state.total(),
        state.rows().stream().map(Summaries::show).toList());
  }

  private static String show(StateRow row) {
    String window = row.window() instanceof GlobalWindow ? "global" : Words.brief(row.window());
    return "key " + Words.brief(row.key()) + ", window " + window + ": " + Words.brief(row.value());
  }
}
