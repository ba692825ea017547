package dev.tidemark.bench.libraries;

import dev.tidemark.bench.beam.BeamJobs;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.WordBatches;
import dev.tidemark.dstream.Durations;
import dev.tidemark.dstream.JavaPairDStream;
import dev.tidemark.dstream.JavaStreamingContext;
import dev.tidemark.dstream.Optional;
import dev.tidemark.dstream.Tuple2;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The word counts of the Spark Streaming peer, with the imports changed and lists in place of RDDs.
 */
public final class DStreamJobs {
  private DStreamJobs() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, DStreamJobs::run);
  }

  private static void run(Settings settings) throws InterruptedException {
    AtomicLong clock = new AtomicLong();
    JavaStreamingContext context =
        new JavaStreamingContext(
            BeamJobs.options(settings),
            Durations.milliseconds(WordBatches.INTERVAL_MILLIS),
            () -> Instant.ofEpochMilli(clock.get()));
    WordBatches batches = new WordBatches(settings);
    JavaPairDStream<String, Long> counts =
        context
            .queueStream(new ArrayDeque<>(batches.input()))
            .repartition(Settings.cores())
            .flatMap(WordBatches::lines)
            .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1L))
            .reduceByKey(Long::sum);
    JavaPairDStream<String, Long> results =
        switch (settings.text("counts")) {
          case "batch" -> counts;
          case "window" ->
              counts.reduceByKeyAndWindow(
                  Long::sum, Durations.milliseconds(WordBatches.WINDOW_MILLIS));
          case "state" -> {
            context.checkpoint("checkpoints");
            yield counts.updateStateByKey(
                (List<Long> more, Optional<Long> total) ->
                    Optional.of(WordBatches.add(total.orElse(0L), more)));
          }
          default -> throw settings.unknown("counts");
        };
    results.foreachBatch(rows -> batches.output(rows, Tuple2::_1, Tuple2::_2));
    batches.time(context::start, clock::addAndGet);
  }
}
