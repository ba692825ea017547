package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.FileBasedSource;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.display.HasDisplayData;
import org.joda.time.Instant;

/**
 * What must be the same for a step to take up saved state. Functions are never compared, so their
 * code may change.
 *
 * @param shape its kind, coders, windowing and declared state
 * @param input the files that it reads, and what its function says under the key "fingerprint"
 */
record StepIdentity(String name, String shape, String input) {
  private static final String FINGERPRINT = "fingerprint";

  static StepIdentity of(Step step) throws IOException {
    return new StepIdentity(step.name(), Shapes.of(step), input(step.work()));
  }

  private static String input(Work work) throws IOException {
    if (work instanceof Work.ReadBounded read) {
      return fingerprint(read.source()) + files(read.source());
    } else if (work instanceof Work.ReadUnbounded read) {
      return fingerprint(read.source());
    } else if (work instanceof Work.Group group && group.combiner() != null) {
      return fingerprint(group.combiner().fn());
    }
    return work instanceof Work.Apply apply ? fingerprint(apply.fn()) : "";
  }

  /** Refuses to go on if the step that saved state was not this one. */
  void requireSameAs(StepIdentity saved, Path directory) {
    if (!shape.equals(saved.shape)) {
      throw refusal("is of a different job", saved.shape, shape, directory);
    }
    if (!input.equals(saved.input)) {
      throw refusal("was taken with other input or settings", saved.input, input, directory);
    }
  }

  private CheckpointException refusal(String cause, String was, String is, Path directory) {
    List<String> before = new ArrayList<>(List.of(was.split("; |\n")));
    List<String> now = new ArrayList<>(List.of(is.split("; |\n")));
    Set<String> both = new HashSet<>(before);
    both.retainAll(new HashSet<>(now));
    before.removeAll(both);
    now.removeAll(both);
    return new CheckpointException(
        "The checkpoint in %s %s: step '%s' has changed from %s to %s"
            .formatted(directory, cause, name, Words.brief(before), Words.brief(now)));
  }

  private static String fingerprint(HasDisplayData component) {
    return DisplayData.from(component).items().stream()
        .filter(item -> item.getKey().equals(FINGERPRINT))
        .map(item -> String.valueOf(item.getValue()))
        .sorted()
        .collect(Collectors.joining("\n"));
  }

  private static String files(BoundedSource<?> source) throws IOException {
    if (!(source instanceof FileBasedSource<?> files)) {
      return "";
    }
    return FileSystems.match(files.getFileOrPatternSpec(), EmptyMatchTreatment.ALLOW)
        .metadata()
        .stream()
        .map(
            file ->
                "\n%s of %d bytes, modified %s"
                    .formatted(
                        file.resourceId(),
                        file.sizeBytes(),
                        Instant.ofEpochMilli(file.lastModifiedMillis())))
        .sorted()
        .collect(Collectors.joining());
  }
}
