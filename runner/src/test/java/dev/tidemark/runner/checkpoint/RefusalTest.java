package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.support.Concatenate;
import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapValues;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A checkpoint that does not fit is refused by its cause, and left as it is. */
class RefusalTest {
  @TempDir Path directory;

  private final Feed feed = new Feed().batch(0, 1).batch(0, 2);

  private Pipeline pipeline() {
    return Jobs.pipeline("--checkpointDir=" + directory, "--checkpointInterval=0s");
  }

  private Pipeline job(Consumer<PCollection<Integer>> steps) {
    Pipeline pipeline = pipeline();
    steps.accept(feed.into(pipeline));
    return pipeline;
  }

  private static PCollection<KV<Integer, Integer>> sum(PCollection<Integer> windowed) {
    return Steps.keyed(windowed).apply("Total", Sum.integersPerKey());
  }

  private Pipeline sums() {
    return job(rows -> sum(Steps.inTens(rows)));
  }

  private void assertRefused(Pipeline pipeline, String... words) throws IOException {
    Map<String, String> before = Directories.contents(directory);
    assertThatThrownBy(() -> Jobs.start(pipeline).cancel())
        .isInstanceOf(CheckpointException.class)
        .hasMessageContainingAll(words);
    assertThat(Directories.contents(directory)).isEqualTo(before);
  }

  @Test
  void aDifferentJobIsRefusedByItsStep() throws IOException {
    Steps.runUntilIdleAndStop(sums());
    assertRefused(
        job(rows -> sum(rows.apply(Window.into(FixedWindows.of(Duration.millis(20)))))),
        "different job",
        "'Total",
        "FixedWindows");
    assertRefused(
        job(
            rows ->
                Steps.keyed(Steps.inTens(rows)).apply("Total", Combine.perKey(new Concatenate()))),
        "'Total",
        "ListCoder");
    assertRefused(job(Steps::inTens), "its step 'Total", "is not in this one");
    assertRefused(
        job(rows -> sum(Steps.inTens(rows)).apply("More", GroupByKey.create())),
        "it has no step 'More'");
  }

  @Test
  void addedStatelessStepsAreFine() {
    Steps.runUntilIdleAndStop(sums());
    feed.batch(0, 3, 4).end();
    Pipeline changed = pipeline();
    PCollection<Integer> even =
        feed.into(changed).apply(Filter.by(n -> n % 2 == 0)).apply(Reshuffle.viaRandomKey());
    Sink<KV<Integer, Integer>> sums = Sink.of(sum(Steps.inTens(even)));
    Jobs.run(changed);
    assertThat(sums.values()).containsExactly(KV.of(0, 1 + 2 + 4));
  }

  @Test
  void changedInputFilesAreRefusedByName(@TempDir Path input) throws IOException {
    Path first = Files.writeString(input.resolve("a.txt"), "1\n");
    Pipeline pipeline = pipeline();
    pipeline.apply(TextIO.read().from(input + "/*.txt"));
    Jobs.run(pipeline);
    Path second = Files.writeString(input.resolve("b.txt"), "2\n");
    assertRefused(pipeline, "other input", "b.txt");
    Files.delete(second);
    Files.writeString(first, "1\n2\n");
    assertRefused(pipeline, "other input", "a.txt of 4 bytes");
  }

  @Test
  void aSecondJobIsRefused() throws IOException {
    Pipeline first = sums();
    Jobs.options(first).setCheckpointInterval("1h");
    TidemarkResult running = Jobs.start(first);
    try {
      assertRefused(sums(), "Another job is using", directory.toString());
    } finally {
      running.cancel();
    }
    Steps.runUntilIdleAndStop(sums());
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Steps.runUntilIdleAndStop(sums());
    Path manifest = directory.resolve("checkpoint");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(manifest));
    int length = bytes.capacity() - Integer.BYTES;
    bytes.putInt("TIDEMARK".length(), Manifest.FORMAT + 1);
    Files.write(manifest, bytes.putInt(length, Block.checksum(bytes.array(), length)).array());
    assertRefused(sums(), "format " + (Manifest.FORMAT + 1), "newer Tidemark");
  }

  @Test
  void damageToAnyFileIsRefused() throws IOException {
    Pipeline pipeline =
        job(
            rows -> {
              PCollection<Integer> windowed = Steps.inTens(rows);
              Steps.withSum("Join", windowed, windowed);
            });
    Steps.runUntilIdleAndStop(pipeline);
    List<String> names = Directories.names(directory);
    assertThat(names).anyMatch(n -> n.startsWith("rows-")).anyMatch(n -> n.startsWith("state-"));
    for (String name : names.stream().filter(name -> !name.equals("lock")).toList()) {
      Path file = directory.resolve(name);
      byte[] good = Files.readAllBytes(file);
      for (int at :
          new int[] {0, Math.min(11, good.length / 3), good.length / 2, good.length - 1}) {
        Files.write(file, Arrays.copyOf(good, at));
        assertRefused(pipeline, "damaged", name);
        byte[] flipped = good.clone();
        flipped[at] ^= 4;
        Files.write(file, flipped);
        assertRefused(pipeline, "damaged", name);
      }
      Files.delete(file);
      assertRefused(pipeline, "damaged", name);
      Files.write(file, good);
    }
    Steps.runUntilIdleAndStop(pipeline);
  }

  @Test
  void aMissingManifestIsDamageEvenIfTheJobHadNoState() throws IOException {
    Pipeline pipeline = job(rows -> {});
    Steps.runUntilIdleAndStop(pipeline);
    Files.delete(directory.resolve("checkpoint"));
    assertRefused(pipeline, "damaged", "checkpoint is missing");
  }

  @Test
  void whatAnUnfinishedCheckpointLeftIsIgnoredAndRemoved() throws IOException {
    Steps.runUntilIdleAndStop(sums());
    long next = CheckpointSummary.read(directory).id() + 1;
    for (String name : List.of("state-" + next, "rows-ab-1", "checkpoint.next", "notes.txt")) {
      Files.writeString(directory.resolve(name), "half");
    }
    feed.batch(0, 3).end();
    Pipeline pipeline = pipeline();
    Sink<KV<Integer, Integer>> sums = Sink.of(sum(Steps.inTens(feed.into(pipeline))));
    Jobs.run(pipeline);
    assertThat(sums.values()).containsExactly(KV.of(0, 6));
    assertThat(Directories.names(directory)).containsExactly("checkpoint", "lock", "notes.txt");
  }

  private Pipeline first(SerializableFunction<Iterable<Integer>, Integer> pick) {
    return job(rows -> Steps.inTens(rows).apply("First", Combine.globally(pick).withoutDefaults()));
  }

  /** Beam names a step after its function's class, and a lambda's class is new in every JVM. */
  @Test
  void aStepThatIsNamedAfterALambdaResumes() {
    Steps.runUntilIdleAndStop(first(rows -> rows.iterator().next()));
    Steps.runUntilIdleAndStop(first(others -> others.iterator().next()));
    assertThat(CheckpointSummary.read(directory).steps())
        .flatMap(CheckpointSummary.Step::firstRows)
        .singleElement()
        .asString()
        .endsWith(": 1");
  }

  private <T> Pipeline join(Coder<T> coder, SerializableFunction<Integer, T> convert) {
    return job(
        rows -> {
          PCollection<KV<Integer, Integer>> left = Steps.keyed(Steps.inTens(rows));
          KeyedPCollectionTuple.of("left", left)
              .and(
                  "right",
                  left.apply(MapValues.into(coder.getEncodedTypeDescriptor()).via(convert))
                      .setCoder(KvCoder.of(VarIntCoder.of(), coder)))
              .apply("Join", CoGroupByKey.create());
        });
  }

  @Test
  void aJoinWhoseInputHasAnotherCoderIsRefused() throws IOException {
    Steps.runUntilIdleAndStop(join(StringUtf8Coder.of(), String::valueOf));
    assertRefused(join(VarLongCoder.of(), Integer::longValue), "'Join", "VarLongCoder");
  }

  @Test
  void aUrlIsNotTakenForALocalDirectory() {
    Pipeline pipeline = sums();
    Jobs.options(pipeline).setCheckpointDir("s3://bucket/checkpoints");
    assertThatThrownBy(() -> Jobs.start(pipeline).cancel())
        .isInstanceOf(CheckpointException.class)
        .hasMessageContainingAll("s3:", "local");
  }
}
