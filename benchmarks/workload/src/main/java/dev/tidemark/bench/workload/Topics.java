package dev.tidemark.bench.workload;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Both ends of the Kafka job. An event's key is its user and its value its amount, as text. A
 * result's key is the user, and its value the window's end and the sum, with a comma between.
 */
public final class Topics {
  public static final String INPUT = "events";

  private static final long FAR_AHEAD_MILLIS = 3_600_000;

  private final Settings settings;
  private final String output = "sums-" + ProcessHandle.current().pid();

  public Topics(Settings settings) {
    this.settings = settings;
  }

  public String server() {
    return "127.0.0.1:" + settings.number("port");
  }

  /** Fills the input, and ends each partition with an event so late that it closes every window. */
  @SuppressWarnings("FutureReturnValueIgnored") // With an event lost, no job could finish.
  public void fillInput() throws ExecutionException, InterruptedException {
    create(INPUT);
    Events events = Events.of(settings);
    Map<String, Object> config = Map.of("bootstrap.servers", server(), "batch.size", 1 << 18);
    try (Producer<String, String> producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (long index = 0; index < events.count(); index++) {
        Event event = events.get(index);
        producer.send(
            new ProducerRecord<>(
                INPUT, null, event.time(), event.userName(), Long.toString(event.amount())));
      }
      long end = events.due(events.count()) + FAR_AHEAD_MILLIS;
      for (int partition = 0; partition < Settings.cores(); partition++) {
        producer.send(new ProducerRecord<>(INPUT, partition, end, "end", "0")).get();
      }
    }
  }

  /** Makes this run's output topic, and returns its name. */
  public String createOutput() throws ExecutionException, InterruptedException {
    create(output);
    return output;
  }

  /** Reads results into the digest until they account for every amount in the input. */
  public void awaitResults() {
    Events events = Events.of(settings);
    long missing = LongStream.range(0, events.count()).map(i -> events.get(i).amount()).sum();
    try (Consumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                server(),
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                20),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(
          IntStream.range(0, Settings.cores())
              .mapToObj(i -> new TopicPartition(output, i))
              .toList());
      while (missing > 0) {
        for (ConsumerRecord<String, String> result : consumer.poll(Duration.ofSeconds(1))) {
          String[] fields = result.value().split(",", -1);
          long sum = Long.parseLong(fields[1]);
          missing -= sum;
          // A sum of nothing may come after the last amount, and so be missed.
          if (sum > 0) {
            Digest.add(result.key(), Long.parseLong(fields[0]), sum);
          }
        }
      }
    }
  }

  private void create(String topic) throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", server()))) {
      NewTopic kept =
          new NewTopic(topic, Settings.cores(), (short) 1).configs(Map.of("retention.ms", "-1"));
      admin.createTopics(List.of(kept)).all().get();
    }
  }
}
