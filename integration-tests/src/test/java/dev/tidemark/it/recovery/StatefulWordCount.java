package dev.tidemark.it.recovery;

import dev.tidemark.dstream.Durations;
import dev.tidemark.dstream.JavaStreamingContext;
import dev.tidemark.dstream.KafkaUtils;
import dev.tidemark.dstream.Optional;
import dev.tidemark.dstream.Tuple2;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the words of a Kafka topic, and prints the totals after each batch, on one line. */
public final class StatefulWordCount {
  private StatefulWordCount() {}

  /** Takes the brokers and the topic. */
  public static void main(String[] arguments) throws Exception {
    JavaStreamingContext context = new JavaStreamingContext(Durations.milliseconds(200));
    context.checkpoint("state");
    KafkaUtils.createStream(context, arguments[0], arguments[1])
        .flatMap(message -> List.of(message._2().split(" ", -1)).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1))
        .<Integer>updateStateByKey((ones, total) -> Optional.of(total.orElse(0) + ones.size()))
        .foreachBatch(
            (totals, time) -> {
              Map<String, Integer> sorted = new TreeMap<>();
              totals.forEach(total -> sorted.put(total._1(), total._2()));
              System.out.println(sorted);
            });
    context.start();
    context.awaitTermination();
  }
}
