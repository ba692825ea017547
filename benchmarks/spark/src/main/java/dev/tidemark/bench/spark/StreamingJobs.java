package dev.tidemark.bench.spark;

import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.WordBatches;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.Optional;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.util.ManualClock;
import scala.Tuple2;

/** Word counts on Spark Streaming. Each reduces a batch first, which is Spark's fastest way. */
@SuppressWarnings("deprecation") // DStreams are what is measured.
final class StreamingJobs {
  private StreamingJobs() {}

  static void run(SparkConf configuration, Settings settings) throws InterruptedException {
    configuration.set("spark.streaming.clock", ManualClock.class.getName());
    JavaStreamingContext context =
        new JavaStreamingContext(
            configuration, Durations.milliseconds(WordBatches.INTERVAL_MILLIS));
    WordBatches batches = new WordBatches(settings);
    Queue<JavaRDD<Long>> queue = new ArrayDeque<>();
    for (List<Long> pages : batches.input()) {
      queue.add(context.sparkContext().parallelize(pages, Settings.cores()));
    }
    JavaPairDStream<String, Long> counts =
        context
            .queueStream(queue)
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
    results.foreachRDD(rdd -> batches.output(rdd.collect(), Tuple2::_1, Tuple2::_2));
    batches.time(context::start, ((ManualClock) context.ssc().scheduler().clock())::advance);
  }
}
