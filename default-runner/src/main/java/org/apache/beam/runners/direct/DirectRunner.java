package org.apache.beam.runners.direct;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.TidemarkRunner;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.NullMarked;

/**
 * Hands pipelines that name no runner to Tidemark. Beam has no setting for its default runner: it
 * loads whatever class has this name.
 */
@NullMarked
public abstract class DirectRunner extends PipelineRunner<TidemarkResult> {
  private DirectRunner() {}

  /** Beam calls this to make the runner. */
  public static TidemarkRunner fromOptions(PipelineOptions options) {
    return TidemarkRunner.fromOptions(options);
  }
}
