package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.plan.Step;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** What bounded and unbounded reads do alike with their splits. */
final class Splits {
  private Splits() {}

  static void requireSameCount(Step step, int saved, int now) {
    if (saved != now) {
      throw new CheckpointException(
          "The input of step '%s' has changed since the checkpoint: it had %d splits and has %d"
              .formatted(step.name(), saved, now));
    }
  }

  /** Closes every reader, and then throws what the first that failed threw. */
  static void closeAll(List<Closeable> readers) throws IOException {
    IOException failure = null;
    for (Closeable reader : readers) {
      try {
        reader.close();
      } catch (IOException | RuntimeException e) {
        failure = failure == null ? new IOException(e.getMessage(), e) : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
