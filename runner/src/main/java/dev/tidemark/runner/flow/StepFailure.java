package dev.tidemark.runner.flow;

import dev.tidemark.runner.plan.Step;
import org.apache.beam.sdk.util.UserCodeException;

/** Carries what a step threw out through the steps that called it. */
public final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String step;

  private StepFailure(String step, Throwable cause) {
    super("Step '" + step + "' failed: " + cause, cause, true, false);
    this.step = step;
  }

  /** Blames {@code step}, unless a step that it called has been blamed already. */
  public static StepFailure of(Step step, Throwable thrown) {
    Throwable cause = thrown;
    while (cause instanceof UserCodeException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof StepFailure failure ? failure : new StepFailure(step.name(), cause);
  }

  public String step() {
    return step;
  }
}
